"""Law 6: whatever else tells of a move must agree with the rule that makes it."""

from collections.abc import Sequence
from random import Random

from tablegame._core.log import Log
from tablegame._core.moment import Moment, step
from tablegame._core.views import Viewer
from tablegame._model.events import Ended, Move, Moved
from tablegame._model.plain import to_plain
from tablegame._plugins import hookspecs
from tablegame._simulation.decision import dealer
from tablegame.testing._verdict import Breach, demand, under_law


def check_effects(log: Log, before: Moment) -> None:
    """The effects of each event since a moment, as the seat that moved is told them, are true."""
    hooks = before.rules.hooks
    if not hooks.is_answered(hookspecs.check_effects):
        return
    events = log.events(before.version)
    viewer = Viewer(events[0].seat if isinstance(events[0], Moved) else None, log.opening.names)
    for event in events:
        assert not isinstance(event, Ended)  # the kit never ends a game
        with under_law(3, "writing the feed"), hooks.blaming():
            after = log.now if event is events[-1] else step(before, event)
            told = viewer.preview(before, event) if isinstance(event, Moved) else []
            told += viewer.changes(before, event, after)
            problem = hooks.check_effects(before.state, after.state, told)
        if problem:
            what = event.move if isinstance(event, Moved) else event.name
            raise Breach(6, f"the effects of {what} disagree with what happened: {problem}")
        before = after


def check_accelerator(moment: Moment, seat: int, moves: Sequence[Move]) -> None:
    """The hooks in use list and make moves as they do with no accelerator and nothing on trust."""
    state, quick, plain = moment.state, moment.rules.hooks, moment.rules.plain_hooks
    with under_law(2, "checking the listed moves"), quick.blaming():
        same_list = list(quick.list_moves(state, seat)) == list(plain.list_moves(state, seat))
        differing = [
            move
            for move in moves
            if quick.apply_move(state, seat, move) != plain.apply_move(state, seat, move)
        ]
    demand(same_list, 6, "the accelerator lists other moves than the rules do")
    for move in differing:
        raise Breach(6, f"the accelerator and the rules give two different states after {move}")


def check_shortcuts(log: Log, seat: int, moves: Sequence[Move], random: Random) -> None:
    """An accelerator gives the views, feed entries, vetoes and ratings that the hooks do."""
    moment, names = log.now, log.opening.names
    rules, state = moment.rules, moment.state
    quick, plain = rules.accelerator, rules.plain_hooks
    with under_law(6, "checking the accelerator"), plain.blaming():
        for viewer in (Viewer(one, names) for one in (None, *range(len(names)))):
            if quick.view is not None:
                same = quick.view(state, viewer.seat) == to_plain(plain.view(state, viewer.seat))
                demand(same, 6, "the accelerator gives another view than the hook does")
            for event in (Moved(seat, move) for move in moves if quick.tell_move is not None):
                change = moment, event, step(moment, event)
                same = viewer.entry(*change) == viewer.entry_by_the_hooks(*change)
                demand(same, 6, f"the accelerator tells {event.move} otherwise than the hooks do")
        for plugin, validate in plain.answerers(hookspecs.validate_move):
            if plugin in rules.quick_sieves:
                listed = rules.hooks.list_moves(state, seat)
                valid = rules.quick_sieves[plugin](state, seat, listed)
                allowed = [move for move in listed if validate(state, seat, move) is None]
                problem = "the accelerator allows other moves than validate_move does"
                demand(valid is None or list(valid) == allowed, 6, problem)
        if quick.rate_moves is not None:
            imagined = dealer(rules, Viewer(seat, names).view(moment), [])(random)
            ratings = [plain.rate_move(imagined, seat, move) or 0 for move in moves]
            problem = "the accelerator rates moves otherwise than rate_move in an imagined state"
            demand(quick.rate_moves(state, seat, moves) == ratings, 6, problem)
