"""How to play. Each sentence is read from the settings, or said only if the hooks bear it out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce

from tablegame import TOTALS, Paragraph, Translator, hookimpl, hooks
from tablegame_keezen._rules.actions import Walks
from tablegame_keezen._rules.board import Path, is_home
from tablegame_keezen._rules.moves import Discard, Fold, Leg, Walk
from tablegame_keezen._rules.paths import home_is_off_the_start, paths_of, way_home
from tablegame_keezen._rules.state import State
from tablegame_keezen._show.faces import does_it_all, in_words

Sentences = Iterator[tuple[str, str]]  # each with the name by which a variant may replace it

_OF_MOVES = "validate_move", "add_moves", "resolve_move", "apply_move", "follow_move"


@hookimpl
def how_to_play(state: State, say: Translator) -> list[Paragraph]:
    """The aim, the deal, a turn, the cards, guards, the home, scoring and the end."""
    topics = [
        ("aim", say("The aim"), _aim, ()),
        ("deal", say("The deal"), _deal, ()),
        ("turn", say("Your turn"), _turn, _OF_MOVES),
        ("cards", say("The cards"), _cards, ()),
        ("guards", say("Guards and captures"), _guards, ("is_closed",)),
        ("home", say("Going home"), _home, ("pawn_path", "pawn_paths", "is_closed")),
        ("scoring", say("Scoring"), _scoring, ("scores",)),
        ("end", say("The end"), _end, ("match_over", "merit")),
    ]
    paragraphs = []
    for topic, title, sentences, rests_on in topics:
        paragraphs.append(Paragraph(topic, "", title=title, rests_on=rests_on))
        with suppress(Exception):  # a variant's hook may raise on a made-up state
            for name, sentence in sentences(state, say):
                text = f"\n{sentence}" if topic == "cards" else sentence
                paragraphs.append(Paragraph(topic, text, name=name))
    return paragraphs


def _with(state: State, *pawns: tuple[int, Sequence[str]]) -> State:
    """Seat 0 is to play, and only these colours have pawns on these squares."""
    for colour in range(len(state.pawns)):
        state = state.placing(colour, ())
    for colour, squares in pawns:
        state = state.placing(colour, squares)
    return state.replace(phase="play", turn=0)


def _aim(state: State, say: Translator) -> Sentences:
    aim = (
        "Bring your {pawns} {pawns:pawn|pawns} from your nest, round the track and into your home."
    )
    yield "aim", say(aim, pawns=state.board.pawns)
    if len(team := state.setup.team_of(0)) == 1:
        yield "teams", say("Everybody plays alone.")
    elif team == (0, state.setup.players // 2) and state.setup.players > 2:
        yield "teams", say("The player opposite is your partner.")
    else:
        yield "teams", say("You play in teams of {size}, and win together.", size=len(team))
        if len(team) > 2:
            yield "partners", say("Your partner is the next player of your team, clockwise.")


def _deal(state: State, say: Translator) -> Sentences:
    settings = state.settings
    if begun := len(state.pawns[0]):
        yield "start", say("You begin with {count} {count:pawn|pawns} on the board.", count=begun)
    first, *later = settings.deals
    yield "hands", say("Everybody gets {count} {count:card|cards}.", count=first)
    yield "suits", say("Suits play no part.")
    if later:
        yield (
            "deals",
            say(
                "When all hands are empty comes the next deal. Those have {sizes:and} cards.",
                sizes=later,
            ),
        )
    yield "shuffle", say("After that, all the cards are shuffled again.")
    passes = (
        "The dealer changes with each deal."
        if settings.deal_passes
        else "The dealer changes with each shuffle."
    )
    yield "dealer", say(passes)
    if settings.largest_gift:
        yield "gifts", _gifts(state, say)


def _gifts(state: State, say: Translator) -> str:
    size, gifts_at = state.settings.largest_gift, state.settings.gifts_at
    if min(gifts_at) < size:
        text = "After deal {deals:and}, partners exchange {size} {size:card|cards}, face down."
        return " ".join(
            say(text, deals=[n for n, one in enumerate(gifts_at, 1) if one == cards], size=cards)
            for cards in dict.fromkeys(filter(None, gifts_at))
        )
    if size == 1:
        return say("After each deal you give your partner one card, face down, and you get one.")
    text = "After each deal you give your partner {size} cards, face down, and you get {size}."
    return say(text, size=size)


def _turn(state: State, say: Translator) -> Sentences:
    is_usual = not state.setup.is_changed("next_seat") and state.turn == state.left_of(state.dealer)
    yield "order", say("Play goes clockwise from the dealer's left.") if is_usual else ""
    yield (
        "move",
        say("Play one card, and make its whole move. If you can move you must, even if it hurts."),
    )
    fallbacks = state.setup.ask(hooks.fallback_moves, _with(state), 0)
    kinds = {type(move) for move in fallbacks or ()}
    if kinds == {Fold}:
        yield "no_move", say("If you can't, you throw in your hand and wait for the next deal.")
    elif kinds == {Discard}:
        yield "no_move", say("If you can't, you discard one card.")
    elif kinds == {Fold, Discard}:
        yield "no_move", say("If you can't, you throw in your hand or discard one card.")


def _cards(state: State, say: Translator) -> Sentences:
    settings, plain = state.settings, False
    for card, actions in settings.actions.items():
        if card.isdecimal() and actions == (Walks(int(card)),):
            plain = True
            continue
        uses = [in_words(action, say) for action in actions] or [say("do nothing")]
        if does_it_all(settings, card):
            uses = [say("do what any other card does")]
        choice = reduce(lambda one, other: say("{one}; or {other}", one=one, other=other), uses)
        yield card, say("With {card:rank}, {uses}.", card=card, uses=choice)
    if plain:
        yield "others", say("With any other card, go its number forward.")


def _guards(state: State, say: Translator) -> Sentences:
    entries = state.settings.entries[0].values()
    if state.settings.guards_on_arrival:
        yield "guard", say("Any pawn on its own start is a guard.")
    elif any(square != "a0" for squares in entries for square in squares):
        yield (
            "guard",
            say("A pawn that has just entered on its own start is a guard until it moves."),
        )
    else:
        yield "guard", say("A pawn that has just come from its nest is a guard until it moves.")
    guarded = _with(state, (0, ["a0*"]))
    if all(guarded.is_closed(c, "a0", landing) for c in (0, 1) for landing in (False, True)):
        yield (
            "blocking",
            say("No pawn may pass a guard or land on it, not even one of its own colour."),
        )
    captured = {colour: _may_capture(state, colour) for colour in range(len(state.pawns))}
    team = state.setup.team_of(0)
    if state.settings.is_safe:
        yield "safe", say("A safe pawn can't be captured or swapped, and no pawn may land on it.")
    if any(captured.values()):
        yield "capture", say("A pawn that you land on is captured, and goes back to its nest.")
    if captured[0] is not None:
        yield (
            "own",
            say(
                "You can capture your own pawns too."
                if captured[0]
                else "You may not capture your own pawns."
            ),
        )
    if len(team) > 1 and (partners := captured[state.settings.partner[0]]) is not None:
        yield (
            "partner",
            say(
                "You can capture your partner's pawns."
                if partners
                else "You may not capture your partner's pawns."
            ),
        )


def _may_capture(state: State, colour: int) -> bool | None:
    """Whether landing on a colour's pawn is legal, or `None` if no card could try it."""
    card = next((c for c, actions in state.settings.actions.items() if Walks(2) in actions), None)
    if card is None or state.board.pawns < 3:
        return None
    pawns = [(0, ["a1", "a3", "b2"])] if colour == 0 else [(0, ["a1"]), (colour, ["a3", "b2"])]
    ready = _with(state, *pawns).replace(hands=((card,),) * len(state.hands))
    walk, alone = Walk(card, (Leg("a1", "a3"),)), _with(state, (0, ["a1"]))
    if walk in ready.legal_moves(0):
        return True
    return False if walk in alone.replace(hands=ready.hands).legal_moves(0) else None


def _home(state: State, say: Translator) -> Sentences:
    home, way = state.board.home(0), way_home(state.setup, 0)
    door = way[-len(home) - 1]

    def paths(square: str, steps: int, written: str = "") -> Sequence[Path]:
        return paths_of(_with(state, (0, [written or square])), "2", 0, square, steps)

    if state.setup.table(home_is_off_the_start):
        yield (
            "way_in",
            say("A pawn turns into its home from its own start, when it comes round to it."),
        )
    else:
        yield "way_in", say("A pawn turns into its home from the square before its own start.")
    if any(not is_home(path[-1]) for path in paths(door, 1)):
        yield "lap", say("It may go round again instead.")
    if door == "a0" and not any(is_home(path[-1]) for path in paths(door, 1, f"{door}*")):
        yield "guard", say("A guard on that start must go round before it can turn in.")
    if not any(any(map(is_home, path)) for path in paths(door, len(home) + 1)):
        yield "exact", say("A pawn may not overshoot the last square of its home.")
    if len(home) > 1:
        at_home = _with(state, (0, home[-1:]))
        if at_home.is_closed(0, home[-1], landing=True) and at_home.is_closed(0, home[-1]):
            yield "at_home", say("A pawn at home is safe, and can't be passed or landed on.")
        elif at_home.is_closed(0, home[-1], landing=True):
            yield "at_home", say("A pawn at home is safe. It can be passed, but not landed on.")
    walks = [a for some in state.settings.actions.values() for a in some if isinstance(a, Walks)]
    if back := [walk.steps for walk in walks if walk.steps < 0]:
        if not paths(home[0], back[0]):
            yield (
                "backward",
                say("Going backward, a pawn stays on the track. A pawn at home can't go backward."),
            )
        yield (
            "short_cut",
            say("Get behind your own start that way, and a later move can go home without a lap."),
        )


def _scoring(state: State, say: Translator) -> Sentences:
    scores = state.setup.ask(hooks.scores, _with(state, (0, state.board.home(0)[:1])))
    if list(scores) == [1, *[0] * (len(scores) - 1)]:
        yield "score", say("Your score is the number of your pawns at home.")


def _end(state: State, say: Translator) -> Sentences:
    team = state.setup.team_of(0)
    if len(team) > 1:
        yield "helping", say("Once all your pawns are home, you play on with your partner's.")
    homes = [(colour, state.board.home(colour)) for colour in team]
    nearly = [(0, homes[0][1][1:]), *homes[1:]]
    ends = [state.setup.ask("match_over", _with(state, *p)) for p in (nearly, homes)]
    if ends == [False, True] and TOTALS not in state.setup.memories:
        yield (
            "winner",
            say(
                "The first team with every pawn home wins."
                if len(team) > 1
                else "The first player with every pawn home wins."
            ),
        )
