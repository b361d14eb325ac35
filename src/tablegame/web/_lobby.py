"""Making tables: what can be played, the options for a choice of rules, and the seats' links."""

import secrets
import typing
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Literal, NamedTuple

import attrs

from tablegame._core.log import Log
from tablegame._data.plain import Data, to_plain
from tablegame._describing import translator
from tablegame._game import Game, log_of, new
from tablegame._model.setup_errors import SetupError
from tablegame._opening import open_game
from tablegame._plugins.declarations import RuleDeclaration, Ruleset, Variant, title_of
from tablegame._plugins.discovery import PluginFinder
from tablegame._plugins.options import Option, options_of
from tablegame._seating.events import Opened
from tablegame._seating.state import Place, User
from tablegame._simulation.bots import strengths, usual_bot
from tablegame._tables import opening
from tablegame._tables.adoption import games_of_links
from tablegame._tables.links import hashed, user_of
from tablegame._tables.steward import Steward
from tablegame._words.messages import Phrase, Translator
from tablegame._words.wording import brief
from tablegame.web._requests import Refused
from tablegame.web._visitors import inviting_token

_KEYS = ("game", "variants", "names", "options", "clock", "key", "open", "bots", "me", "hints")
_LONGEST_CLOCK = int(opening.LONGEST_CLOCK.total_seconds())
_MOST_CHOICES = 12
_MOST_SEATS = 100
_SHORTEST_KEY = 20


class Created(NamedTuple):
    """A new table. A seat's token is empty for the host's user, and `None` if it has no person."""

    id: str
    names: list[str]
    tokens: list[str | None]
    inviting_token: str | None


class Lobby:
    """The games that a store can play."""

    def __init__(self, steward: Steward) -> None:
        self._steward = steward
        self._plugins = steward.ledger.plugins

    def games(self, language: str) -> list[Data]:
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

    def preview(self, body: Data, language: str) -> Data:
        """The options that some rules offer, with the teams and bots, or why the set-up fails."""
        finder, name = PluginFinder(self._plugins), body["game"]
        ruleset, own = finder.game(name)
        names = [*own, *body["variants"]]
        variants = [finder.find(one, Variant, game=ruleset.name).declared for one in names]
        chosen = sorted(set(variants), key=lambda variant: variant.name)
        offered = options_of((ruleset.declared, *chosen))
        options = [
            _described(one, translator(one.plugin, language, plugins=self._plugins))
            for one in offered
        ]
        given = _options_in(body)
        table: Data = {"players": body["seats"], "variants": body["variants"]}
        table["options"] = {one.key: given[one.key] for one in offered if one.key in given}
        found: Data = {"options": options, "teams": [], "bots": [], "usual_bot": None}
        try:
            game = Game(Log(open_game(name, plugins=self._plugins, **table)))
        except SetupError as error:
            return found | {"problem": error.translate(language)}
        bots = {"bots": strengths(log_of(game).opening.rules), "usual_bot": usual_bot(game)}
        return found | bots | {"teams": game.teams, "problem": None}

    def how_to_play(self, body: Data, language: str) -> Data:
        """The title and the paragraphs of some rules."""
        table = {
            "players": body["seats"],
            "variants": body["variants"],
            "options": _options_in(body),
        }
        game = new(body["game"], plugins=self._plugins, **table)
        rules = log_of(game).opening.rules
        title = rules.title(rules.translator(language, ()))
        return {"title": title, "paragraphs": game.how_to_play(language=language)}

    def create(self, body: Data, host_user: User | None) -> Created:
        """Seat a person for each name and a bot for each blank, except in the `open` seats.

        The tokens follow from a `key`, if one is given, and so a repeated request finds its table.
        """
        _check_wish(body)
        typed, clock, key = body["names"], body.get("clock") or 0, body.get("key")
        bots = body.get("bots") or [None] * len(typed)
        # Users and the usual bot can be named only once the game is made, so these stand in.
        seats: list[opening.SeatWish] = [(s, n) if n else "random" for s, n in enumerate(typed)]
        for seat in body.get("open", ()):
            seats[seat] = None
        places, names = opening.seated(seats)
        rules = body["variants"], _options_in(body), self._plugins
        game = opening.game_for(body["game"], names, *rules)
        offered = strengths(log_of(game).opening.rules)
        if any(bot not in offered for bot in bots if bot):  # a visitor mustn't set a bot's budget
            raise Refused(400, Phrase("a bot is one of {bots}"), bots=offered)

        secret = key or secrets.token_urlsafe()
        about = [secret, game.ruleset, game.variants, game.options, game.players, clock]
        tokens = [hashed(repr([seat, about]))[:40] if n else None for seat, n in enumerate(typed)]
        hashes = [token and hashed(token) for token in tokens]
        for seat, token in enumerate(tokens):
            if token and host_user is not None and seat == body.get("me"):
                places[seat], tokens[seat] = Place(host_user), ""
            elif token:
                places[seat] = Place(user_of(token))
            elif places[seat].bot:
                places[seat] = Place(bot=bots[seat] or usual_bot(game))

        ledger = self._steward.ledger
        if key and (earlier := games_of_links(ledger, hashes)):
            table_id = earlier[0]
        else:
            time = timedelta(seconds=clock) if clock else None
            terms = opening.terms(time, "bot", hints=body.get("hints") is True)
            opened = Opened(attrs.evolve(terms, waits_for_all=True), tuple(places))
            request = f"lobby {hashed(repr([about, places]))}"
            table_id = self._steward.open(game, opening.awaiting(opened, None), request)
        table = self._steward.table(table_id)
        return Created(table_id, names, tokens, inviting_token(table) if table.is_open else None)


def check_key(key: object) -> None:
    """Tokens are made from a key, so it must be hard to guess."""
    if key is not None and not (isinstance(key, str) and len(key) >= _SHORTEST_KEY):
        short = Phrase("a key is random text of at least {least} characters")
        raise Refused(400, short, least=_SHORTEST_KEY)


def _check_wish(body: Data) -> None:
    typed, clock = body["names"], body.get("clock") or 0
    if unknown := sorted(body.keys() - set(_KEYS)):
        problem = Phrase("a table has no {key}: it takes {keys}")
        raise Refused(400, problem, key=brief(unknown[0]), keys=list(_KEYS))
    if not any(typed):
        raise Refused(400, Phrase("name at least one player"))
    if type(clock) is not int or not 0 <= clock <= _LONGEST_CLOCK:
        raise Refused(400, Phrase("a clock is 1 to {most} seconds"), most=_LONGEST_CLOCK)
    check_key(body.get("key"))
    unnamed = [seat for seat, name in enumerate(typed) if not name]
    left_open, bots, own = body.get("open", []), body.get("bots"), body.get("me")
    if not (isinstance(left_open, list) and all(_is_among(s, unnamed) for s in left_open)):
        raise Refused(400, Phrase("open is a list of seats that have no name"))
    is_a_list = isinstance(bots, list) and all(isinstance(bot, str | None) for bot in bots)
    if bots is not None and not (is_a_list and len(bots) == len(typed)):
        raise Refused(400, Phrase("bots has a bot's name, or null, for each seat"))
    if own is not None and (not _is_among(own, range(len(typed))) or own in unnamed):
        raise Refused(400, Phrase("me is a seat that has a name"))


def _is_among(value: object, seats: Sequence[int]) -> bool:
    return type(value) is int and value in seats


def _conflict(one: RuleDeclaration, other: Variant) -> bool:
    return one.name in other.conflicts or other.name in getattr(one, "conflicts", ())


def _options_in(body: Data) -> Data:
    options = {} if body.get("options") is None else body["options"]
    if not isinstance(options, dict):
        raise Refused(400, Phrase("send the options as an object"))
    return options


def _described(option: Option, say: Translator) -> Data:
    """An option as a form shows it: a `choice`, a `number`, a `switch`, `text`, or else `json`."""
    kind, allowed = option.field.type or type(option.default), option.field.metadata.get("allowed")
    kinds = [one for one in typing.get_args(kind) if one is not type(None)]
    may_be_none = type(None) in typing.get_args(kind)
    kind = kinds[0] if may_be_none and len(kinds) == 1 else kind
    described: Data = {"key": option.key, "plugin": option.plugin, "summary": say(option.summary)}
    described |= {"default": option.default, "optional": may_be_none}
    if allowed is None and typing.get_origin(kind) is Literal:
        allowed = typing.get_args(kind)
    if isinstance(allowed, range) and allowed[_MOST_CHOICES:]:
        most = min(allowed[-1], 10**9)
        return described | {"kind": "number", "min": allowed[0], "max": most, "step": allowed.step}
    if allowed is not None:
        choices = [[value, say(str(value))] for value in to_plain(list(allowed))]
        return described | {"kind": "choice", "choices": choices}
    plain: dict[Any, str] = {bool: "switch", int: "number", float: "number", str: "text"}
    return described | {"kind": plain.get(kind, "json"), "step": 1 if kind is int else "any"}
