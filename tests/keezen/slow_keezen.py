"""Keezen's moves found square by square, from the rules alone and with none of the plugin."""

import copy

COLOURS = "abcdefgh"
FORWARD = {"A": 1, "K": 13, "Q": 12, **{str(n): n for n in (2, 3, 5, 6, 7, 8, 9, 10)}}


class Board:
    def __init__(self, written, team_size, tournament):
        self.seats = len(written)
        self.team_size = team_size
        self.tournament = tournament
        self.pawns = {p.rstrip("*"): colour for colour, pawns in enumerate(written) for p in pawns}
        self.entered = {p[:-1] for pawns in written for p in pawns if p.endswith("*")}

    def copy(self):
        board = copy.copy(self)
        board.pawns, board.entered = dict(self.pawns), set(self.entered)
        return board

    def written(self):
        return [
            sorted(s + "*" * self.is_guard(s) for s, owner in self.pawns.items() if owner == colour)
            for colour in range(self.seats)
        ]

    def of(self, colour):
        return [square for square, owner in self.pawns.items() if owner == colour]

    def is_guard(self, square):
        on_own_start = square in self.pawns and square == f"{COLOURS[self.pawns[square]]}0"
        return on_own_start and (self.tournament or square in self.entered)

    def colour_played(self, seat):
        for turn in range(self.team_size):
            colour = (seat + turn * self.seats // self.team_size) % self.seats
            if sum(map(at_home, self.of(colour))) < 4:
                return colour
        return None

    def step(self, square, colour, direction):
        if at_home(square):
            return (
                f"{square[:2]}{int(square[2]) + 1}" if direction > 0 and square[2] < "4" else None
            )
        place = (16 * COLOURS.index(square[0]) + int(square[1:]) + direction) % (16 * self.seats)
        if direction > 0 and place == 16 * colour:
            return f"{COLOURS[colour]}h1"
        return f"{COLOURS[place // 16]}{place % 16}"

    def walk(self, origin, steps):
        """The square reached and the board after, or None."""
        square, colour = origin, self.pawns[origin]
        for _ in range(abs(steps)):
            square = self.step(square, colour, 1 if steps > 0 else -1)
            if (
                square is None
                or self.is_guard(square)
                or (at_home(square) and square in self.pawns)
            ):
                return None
        board = self.copy()
        board.pawns[square] = board.pawns.pop(origin)
        board.entered.discard(origin)
        return square, board


def at_home(square):
    return square[1] == "h"


def moves(board, seat, hand):
    """Every legal spelling of every move, with the pawns that it leaves."""
    colour = board.colour_played(seat)
    found = {}
    for card in set(hand):
        for text, after in _moves_of(card, board, seat, colour):
            found[f"{card} {text}"] = after.written()
    return found or {"fold": board.written()}


def _moves_of(card, board, seat, colour):
    start, own = f"{COLOURS[colour]}0", board.of(colour)
    if card in ("A", "K", "JK") and len(own) < 4 and not board.is_guard(start):
        after = board.copy()
        after.pawns[start] = colour
        after.entered.add(start)
        yield "enter", after

    walkers, steps = own, -4 if card == "4" else FORWARD.get(card)
    if card == "JK":
        track = [square for square in board.pawns if not at_home(square)]
        walkers, steps = [s for s in track if s in own or not board.is_guard(s)], 13
    if steps and not (card == "K" and board.tournament):
        for square in walkers:
            if walked := board.walk(square, steps):
                yield f"{square}-{walked[0]}", walked[1]

    if card == "J":
        free = [s for s in board.pawns if not at_home(s) and not board.is_guard(s)]
        for one in own:
            if one in free or (board.tournament and one == start):
                for other in (square for square in free if square not in own):
                    after = board.copy()
                    after.pawns[one], after.pawns[other] = board.pawns[other], colour
                    after.entered.discard(one)
                    yield f"swap {one} {other}", after

    for one in own if card == "7" else ():
        for steps in range(1, 7):
            if not (first := board.walk(one, steps)):
                continue
            target, between = first
            for other in between.of(between.colour_played(seat)):
                if other != target and (second := between.walk(other, 7 - steps)):
                    yield f"{one}-{target} {other}-{second[0]}", second[1]
