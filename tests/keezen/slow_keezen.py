"""Keezen's moves found square by square, from the rules alone and with none of the plugin."""

import copy

COLOURS = "abcdefgh"
FORWARD = {"A": 1, "K": 13, "Q": 12, **{str(n): n for n in (2, 3, 5, 6, 7, 8, 9, 10)}}


class Board:
    def __init__(self, written, team_size, variants, partners=False):
        self.seats = len(written)
        self.team_size = team_size
        self.rules = {name.removeprefix("keezen-") for name in variants}
        self.partners = partners
        self.side = side_under(variants)
        self.is_cousin = bool(self.rules & {"dog", "tock"})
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
        return on_own_start and ("tournament" in self.rules or square in self.entered)

    def team(self, seat):
        apart = self.seats // self.team_size
        return [(seat + turn * apart) % self.seats for turn in range(self.team_size)]

    def colour_played(self, seat):
        return next((c for c in self.team(seat) if sum(map(at_home, self.of(c))) < 4), None)

    def may_capture(self, colour, square):
        spared = self.team(colour) if self.partners else [colour]
        return "no-self-capture" not in self.rules or self.pawns.get(square) not in spared

    def beside(self, square, colour, direction, is_guard):
        """The squares that are one step away."""
        letter, side = COLOURS[colour], self.side
        if at_home(square):
            before = f"{COLOURS[(colour - 1) % self.seats]}{side - 1}"
            way_in = [before, *(f"{letter}h{n}" for n in range(1, 5))]
            return way_in[way_in.index(square) + direction :][:1]
        place = (side * COLOURS.index(square[0]) + int(square[1:]) + direction) % (
            side * self.seats
        )
        onward = f"{COLOURS[place // side]}{place % side}"
        if "dog" in self.rules:
            may_turn = direction > 0 and square == f"{letter}0" and not is_guard
            return [onward, *[f"{letter}h1"] * may_turn]
        return [f"{letter}h1" if direction > 0 and onward == f"{letter}0" else onward]

    def walks(self, origin, steps, *, sweeps=False, bounces=False):
        """Each square that the pawn can reach, and the board after."""
        rest = self.copy()
        colour, is_guard = rest.pawns.pop(origin), self.is_guard(origin)
        rest.entered.discard(origin)

        def paths(square, direction, left):
            if not left:
                yield ()
                return
            ahead = [
                other
                for other in self.beside(square, colour, direction, is_guard)
                if not (rest.is_guard(other) or (at_home(other) and other in rest.pawns))
            ]
            if not ahead and bounces and not at_home(origin):
                yield from paths(square, -direction, left)
            for other in ahead:
                yield from ((other, *path) for path in paths(other, direction, left - 1))

        for path in (
            [] if steps < 0 and at_home(origin) else paths(origin, steps // abs(steps), abs(steps))
        ):
            hit = path if sweeps else path[-1:]
            if path[-1] != origin and all(rest.may_capture(colour, square) for square in hit):
                board = rest.copy()
                for square in hit:
                    board.pawns.pop(square, None)
                board.pawns[path[-1]] = colour
                yield path[-1], board


def side_under(variants):
    return 18 if "tock" in variants else 16


def at_home(square):
    return square[1] == "h"


def moves(board, seat, hand):
    """Every legal spelling of every move, with the pawns that it leaves."""
    colour = board.colour_played(seat)
    found = {}
    for card in set(hand):
        for rank in [*FORWARD, "4", "J"] if card == "JK" and "dog" in board.rules else [card]:
            for text, after in _moves_of(rank, board, seat, colour):
                found[f"{card} {text}"] = after.written()
    discards = board.rules & {"tock", "discard-one"}
    instead = [f"discard {card}" for card in hand] if discards else ["fold"]
    return found or dict.fromkeys(instead, board.written())


def _counts(card, board):
    if card == "4":
        return [4, -4] if "dog" in board.rules else [-4]
    if card == "J" or (card == "K" and board.rules & {"tournament", "king-enters"}):
        return []
    return [1, 11] if card == "A" and board.is_cousin else [FORWARD.get(card, 13)]


def _moves_of(card, board, seat, colour):
    start, own = f"{COLOURS[colour]}0", board.of(colour)
    can_enter = len(own) < 4 and not board.is_guard(start) and board.may_capture(colour, start)
    if card in ("A", "K", "JK") and can_enter:
        after = board.copy()
        after.pawns[start] = colour
        after.entered.add(start)
        yield "enter", after

    if card == "7":
        yield from _sevens(board, seat, 7, ())
        return

    walkers = own
    if card == "JK" or (card == "5" and "tock" in board.rules):
        track = [square for square in board.pawns if not at_home(square)]
        walkers = [s for s in track if s in own or not board.is_guard(s)]
    for steps in _counts(card, board):
        for square in walkers:
            for target, after in board.walks(square, steps, bounces="bounce" in board.rules):
                yield f"{square}-{target}", after

    if card == "J":
        free = [s for s in board.pawns if not at_home(s) and not board.is_guard(s)]
        for one in own:
            if one in free or ("tournament" in board.rules and one == start):
                for other in (square for square in free if square not in own):
                    after = board.copy()
                    after.pawns[one], after.pawns[other] = board.pawns[other], colour
                    after.entered.discard(one)
                    yield f"swap {one} {other}", after


def _sevens(board, seat, left, moved):
    """The legs that use the steps left, in every order. `moved` are the targets so far."""
    for origin in board.of(board.colour_played(seat)):
        is_last = moved and not board.is_cousin
        for steps in () if origin in moved else [left] if is_last else range(1, left + 1):
            for target, after in board.walks(origin, steps, sweeps=board.is_cousin):
                if steps == left:
                    yield f"{origin}-{target}", after
                    continue
                for legs, last in _sevens(after, seat, left - steps, (*moved, target)):
                    yield f"{origin}-{target} {legs}", last
