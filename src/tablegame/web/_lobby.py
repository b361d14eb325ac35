"""Making tables: what can be played, what a choice of rules comes to, and the seats' links."""

import secrets
import typing
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

from tablegame._core.opening import open_game
from tablegame._describing import translator
from tablegame._game import Game, new
from tablegame._model.errors import SetupError, UnknownGame
from tablegame._model.messages import Phrase, Translator
from tablegame._model.plain import Data, to_plain
from tablegame._model.wording import folded
from tablegame._plugins.declarations import RuleDeclaration, Ruleset, Variant
from tablegame._plugins.discovery import Catalogue
from tablegame._plugins.options import Option, options_of
from tablegame._store.store import Store, plugins_of
from tablegame.web._requests import Refused
from tablegame.web._seats import BOT, PERSON, Table, hashed, user_for

_LONGEST_CLOCK = 7 * 24 * 3600
_MOST_CHOICES = 12
_MOST_SEATS = 100
_SHORTEST_KEY = 20


class Lobby:
    """The games that a store can play."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._plugins = plugins_of(store)

    def games(self, language: str) -> list[Data]:
        """Each game and variant, with the table sizes that it allows."""
        found = [plugin.declared for plugin in Catalogue(self._plugins).survey(RuleDeclaration)[0]]
        variants = [one for one in found if isinstance(one, Variant)]
        return [
            {
                "name": one.name,
                "of": getattr(one, "extends", None),
                "seats": list((one.players or ())[:_MOST_SEATS]),
                "summary": translator(one.name, language, plugins=self._plugins)(one.summary),
                "conflicts": [other.name for other in variants if _conflict(one, other)],
            }
            for one in found
            if isinstance(one, Ruleset | Variant)
        ]

    def preview(self, body: Data, language: str) -> Data:
        """The options that some rules offer, and the teams that they give or else their problem."""
        catalogue, name = Catalogue(self._plugins), body["game"]
        variants = [catalogue.find(one, Variant, game=name).declared for one in body["variants"]]
        chosen = sorted(set(variants), key=lambda variant: variant.name)
        offered = options_of((catalogue.find(name, Ruleset).declared, *chosen))
        options = [
            _described(one, translator(one.plugin, language, plugins=self._plugins))
            for one in offered
        ]
        given = _options_in(body)
        table: Data = {"players": body["seats"], "variants": body["variants"]}
        table["options"] = {one.key: given[one.key] for one in offered if one.key in given}
        try:
            rules = open_game(name, plugins=self._plugins, **table).rules
        except SetupError as error:
            return {"options": options, "teams": [], "problem": str(error)}
        return {"options": options, "teams": rules.setup.teams, "problem": None}

    def create(self, body: Data) -> tuple[str, list[str], list[str | None]]:
        """Seat a person for each name and a bot for each blank. Gives the id, names and tokens.

        The tokens follow from a `key`, if one is given, and so a repeated request finds its table.
        """
        typed, clock, key = body["names"], body.get("clock") or 0, body.get("key")
        if not any(typed):
            raise Refused(400, Phrase("name at least one player"))
        if type(clock) is not int or not 0 <= clock <= _LONGEST_CLOCK:
            raise Refused(400, Phrase("a clock is 1 to {most} seconds"), most=_LONGEST_CLOCK)
        if key is not None and not (isinstance(key, str) and len(key) >= _SHORTEST_KEY):
            short = Phrase("a key is random text of at least {least} characters")
            raise Refused(400, short, least=_SHORTEST_KEY)
        table = {"variants": body["variants"], "options": _options_in(body)}
        game = new(body["game"], players=_with_bots(typed), plugins=self._plugins, **table)
        for seat, name in enumerate(game.players):
            if folded(name) in map(folded, game.players[:seat]):
                raise Refused(400, Phrase("two players are called {name}"), name=name)
        secret = key or secrets.token_urlsafe()
        about = [secret, game.ruleset, game.variants, game.options, game.players, clock]
        tokens = [hashed(repr([seat, about]))[:40] if n else None for seat, n in enumerate(typed)]
        hashes = [token and hashed(token) for token in tokens]
        return self._create_once(game, hashes, clock, None), list(game.players), tokens

    def again(self, table: Table) -> str:
        """The id of the table at which the same people play the same game, with the same tokens."""
        old = table.game
        if not old.over:
            raise Refused(403, Phrase("finish this game first"))
        rules: Data = {"variants": old.variants, "options": old.options, "plugins": self._plugins}
        game = new(old.ruleset, players=old.players, **rules)
        return self._create_once(game, table.hashes, table.clock, table.id)

    def next_table(self, hashes: Sequence[str | None], after: str | None) -> str | None:
        """The first table of these people that follows another, or with `None` their very first."""
        users = [user_for(kept) for kept in hashes if kept]
        found = [s.id for user in users for s in self._store.find(user=user, after=after, limit=1)]
        return min(found, default=None)

    def _create_once(
        self, game: Game, hashes: Sequence[str | None], clock: int, after: str | None
    ) -> str:
        """Of two processes that both create the table, the later takes its own away again."""
        if (found := self.next_table(hashes, after)) is not None:
            return found
        game.meta["seats"] = " ".join(PERSON if kept else BOT for kept in hashes)
        game.meta |= {"clock": str(clock)} if clock else {}
        ours = self._store.create(game, users=[kept and user_for(kept) for kept in hashes])
        if (first := self.next_table(hashes, after) or ours) != ours:
            with suppress(UnknownGame):
                self._store.delete(ours)
        return first


def _conflict(one: RuleDeclaration, other: Variant) -> bool:
    return one.name in other.conflicts or other.name in getattr(one, "conflicts", ())


def _options_in(body: Data) -> Data:
    options = {} if body.get("options") is None else body["options"]
    if not isinstance(options, dict):
        raise Refused(400, Phrase("send the options as an object"))
    return options


def _with_bots(typed: Sequence[Any]) -> list[Any]:
    """A bot is named for its seat, unless a person has taken that name."""
    taken = {folded(name) for name in typed if isinstance(name, str)}
    return [
        name or f"Bot {seat}" + "'" * (f"bot {seat}" in taken) for seat, name in enumerate(typed)
    ]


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
