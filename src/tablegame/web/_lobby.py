"""Making tables: what can be played, the options for a choice of rules, and the seats' links."""

import secrets
import typing
from datetime import timedelta
from typing import Any, Literal, NamedTuple, cast

from tablegame import Store, Tables
from tablegame._bots.players import strengths, usual_bot
from tablegame._core.log import Log
from tablegame._core.opening import open_game
from tablegame._data.plain import Data, to_plain
from tablegame._game import Game, log_of
from tablegame._model.declarations import RuleDeclaration, Ruleset, Variant, title_of
from tablegame._model.errors import Declined, SetupError
from tablegame._model.names import bot_name, default_names
from tablegame._model.options import Option, options_of
from tablegame._model.users import User
from tablegame._plugins.discovery import PluginFinder, translator
from tablegame._words.messages import Phrase, Translator
from tablegame.web._answers import HowToPlay, Offered, OptionField, Preview
from tablegame.web._asked import NewTable, SetUp
from tablegame.web._links import hashed, inviting_token, user_of

_LONGEST_CLOCK = 365 * 24 * 3600
_MOST_CHOICES = 12
_MOST_SEATS = 100
_SHORTEST_KEY = 20
_FIELDS: dict[Any, Any] = {bool: "switch", int: "number", float: "number", str: "text"}


class Created(NamedTuple):
    """A new table. A seat's token is empty for the host's user, and `None` if it has no person."""

    id: str
    names: list[str]
    tokens: list[str | None]
    inviting_token: str | None


class Lobby:
    """The games that a store can play."""

    def __init__(self, store: Store, tables: Tables) -> None:
        self._tables = tables
        self._plugins = store.plugins

    def games(self, language: str | None) -> list[Offered]:
        """Each game and variant, with the table sizes that it allows."""
        found = [
            plugin.declared for plugin in PluginFinder(self._plugins).survey(RuleDeclaration)[0]
        ]
        variants = [one for one in found if isinstance(one, Variant)]
        return [
            {
                "name": one.name,
                "of": getattr(one, "extends", None),
                "seats": list((one.players or ())[:_MOST_SEATS]),
                "title": title_of(one, say),
                "summary": say(one.summary),
                "standalone": not isinstance(one, Variant) or one.standalone,
                "conflicts": [other.name for other in variants if _conflict(one, other)],
            }
            for one in found
            if isinstance(one, Ruleset | Variant)
            for say in [translator(one.name, language, plugins=self._plugins)]
        ]

    def preview(self, asked: SetUp, language: str | None, user: User | None) -> Preview:
        """The options that some rules offer, with the teams and bots, or why the set-up fails."""
        finder, given = PluginFinder(self._plugins), asked.options or {}
        ruleset, own = finder.game(asked.game)
        names = sorted({*own, *asked.variants})
        variants = [finder.find(name, Variant, game=ruleset.name).declared for name in names]
        offered = options_of((ruleset.declared, *variants))
        options = [
            _described(one, translator(one.plugin, language, plugins=self._plugins))
            for one in offered
        ]
        found: Preview = {
            "options": options,
            "teams": [],
            "bots": [],
            "usual_bot": None,
            "problem": None,
            "is_identified": user is not None,
        }
        chosen = {one.key: given[one.key] for one in offered if one.key in given}
        try:
            game = self._undealt(asked, asked.seats, chosen)
        except SetupError as error:
            return found | {"problem": error.translate(language)}
        return found | {"teams": game.teams, "bots": strengths(game), "usual_bot": usual_bot(game)}

    def how_to_play(self, asked: SetUp, language: str | None) -> HowToPlay:
        """The title and the paragraphs of some rules."""
        game = self._undealt(asked, asked.seats, asked.options)
        rules = log_of(game).opening.rules
        title = rules.title(rules.translator(language, ()))
        return {"title": title, "paragraphs": cast(Any, game.how_to_play(language=language))}

    def create(self, asked: NewTable, host_user: User | None) -> Created:
        """Open a table. The tokens follow from any `key`, so a repeated request finds its table."""
        _check(asked)
        people, usual = list(filter(None, asked.names)), default_names(len(asked.names))
        names = [
            name or (usual[seat] if seat in asked.open else bot_name(seat, people))
            for seat, name in enumerate(asked.names)
        ]
        game = self._undealt(asked, names, asked.options)
        if not set(filter(None, asked.bots or ())) <= set(strengths(game)):  # no budgets
            raise Declined("bad_request", Phrase("a bot is one of {bots}"), bots=strengths(game))

        secret, clock = asked.key or secrets.token_urlsafe(), asked.clock or 0
        about = [secret, game.ruleset, game.variants, game.options, game.players, clock]
        tokens: list[str | None] = [None] * len(names)
        seats: list[tuple[User, str] | str | None] = []
        for seat, name in enumerate(asked.names):
            if not name:
                bot = (asked.bots and asked.bots[seat]) or usual_bot(game)
                seats.append(None if seat in asked.open else bot)
            elif seat == asked.me and host_user is not None:
                tokens[seat] = ""
                seats.append((host_user, name))
            else:
                tokens[seat] = token = hashed(repr([seat, about]))[:40]
                seats.append((user_of(token), name))

        holders = map(user_of, filter(None, tokens)) if asked.key else ()
        earlier = [table.id for user in holders for table in self._tables.find(user=user, limit=1)]
        table_id = min(earlier, default=None) or self._tables.open(
            game,
            seats=seats,
            clock=timedelta(seconds=clock) if clock else None,
            hints=asked.hints,
            waits_for_all=True,
            key=hashed(repr([about, seats])),
        )
        seen = self._tables.snapshot(table_id)
        return Created(table_id, names, tokens, inviting_token(seen) if seen.is_waiting else None)

    def _undealt(
        self, asked: SetUp | NewTable, players: int | list[str], options: Data | None
    ) -> Game:
        table: Data = {"players": players, "variants": asked.variants, "options": options}
        return Game(Log(open_game(asked.game, plugins=self._plugins, **table)))


def check_key(key: str | None) -> None:
    """Tokens are made from a key, so it must be hard to guess."""
    if key is not None and len(key) < _SHORTEST_KEY:
        short = Phrase("a key is random text of at least {least} characters")
        raise Declined("bad_request", short, least=_SHORTEST_KEY)


def _check(asked: NewTable) -> None:
    named = [seat for seat, name in enumerate(asked.names) if name]
    if not named:
        raise Declined("bad_request", Phrase("name at least one player"))
    if not 0 <= (asked.clock or 0) <= _LONGEST_CLOCK:
        raise Declined("bad_request", Phrase("a clock is 1 to {most} seconds"), most=_LONGEST_CLOCK)
    check_key(asked.key)
    if not set(asked.open) <= set(range(len(asked.names))).difference(named):
        raise Declined("bad_request", Phrase("open is a list of seats that have no name"))
    if asked.bots is not None and len(asked.bots) != len(asked.names):
        raise Declined("bad_request", Phrase("bots has a bot's name, or null, for each seat"))
    if asked.me not in (None, *named):
        raise Declined("bad_request", Phrase("me is a seat that has a name"))


def _conflict(one: RuleDeclaration, other: Variant) -> bool:
    return one.name in other.conflicts or other.name in getattr(one, "conflicts", ())


def _described(option: Option, say: Translator) -> OptionField:
    """An option as a form shows it: a `choice`, a `number`, a `switch`, `text`, or else `json`."""
    kind, allowed = option.field.type or type(option.default), option.field.metadata.get("allowed")
    kinds = [one for one in typing.get_args(kind) if one is not type(None)]
    may_be_none = type(None) in typing.get_args(kind)
    kind = kinds[0] if may_be_none and len(kinds) == 1 else kind
    described: OptionField = {
        "key": option.key,
        "plugin": option.plugin,
        "summary": say(option.summary),
        "default": to_plain(option.default),
        "optional": may_be_none,
        "kind": "json",
    }
    if allowed is None and typing.get_origin(kind) is Literal:
        allowed = typing.get_args(kind)
    if isinstance(allowed, range) and allowed[_MOST_CHOICES:]:
        most = min(allowed[-1], 10**9)
        described |= {"kind": "number", "min": allowed[0], "max": most, "step": allowed.step}
    elif allowed is not None:
        choices = [[value, say(str(value))] for value in to_plain(list(allowed))]
        described |= {"kind": "choice", "choices": choices}
    else:
        described |= {"kind": _FIELDS.get(kind, "json"), "step": 1 if kind is int else "any"}
    return described
