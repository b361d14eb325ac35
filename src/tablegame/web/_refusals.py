"""Any error as a refusal: a status, a stable code, and a message in the reader's language."""

import logging

from tablegame._data.plain import Data, to_plain
from tablegame._model.errors import (
    Declined,
    PluginError,
    RecordError,
    SetupError,
    StoreError,
    TablegameError,
    UnknownGame,
    VersionConflict,
    for_a_player,
)
from tablegame._model.refusals import IllegalMove, NoSuchSeat
from tablegame._words.catalogues import ENGINE
from tablegame._words.messages import Phrase, Translator
from tablegame._words.wording import printable
from tablegame.web._answers import Refusal

_STATUSES = {
    **dict.fromkeys(["bad_request", "name_taken"], 400),
    "no_such_route": 404,
    "wrong_method": 405,
    "too_slow": 408,
    "too_large": 413,
    "too_much_work": 422,
    "too_many_tables": 429,
    "server_fault": 500,
    **dict.fromkeys(["busy", "stopping"], 503),
}
"""The status of a `Declined`, by its code. Any other is 403."""

SERVER_FAULT = Phrase("the server has a problem")

log = logging.getLogger("tablegame.web")


def refusal_for(error: TablegameError, language: str | None, path: str) -> tuple[int, Refusal]:
    """An error's status and body. A server fault may hold secrets, so it is only logged."""
    say = Translator(language, (ENGINE,))
    match error:
        case Declined(code=code, facts=facts):
            message = for_a_player(error, language)
            return _STATUSES.get(code, 403), _refusal(code, message, to_plain(facts))
        case NoSuchSeat():
            return 400, _refusal("no_such_seat", error.translate(language))
        case IllegalMove():
            return 400, _refusal(error.code, error.translate(language), error.params)
        case SetupError():
            return 400, _refusal(
                "bad_set_up", error.translate(language), {"detail": printable(str(error))}
            )
        case UnknownGame():
            return 404, _refusal("no_such_table", say("there is no such table"))
        case VersionConflict():
            return 409, _refusal("stale", say("the game has moved on since that move was chosen"))
        case StoreError() | PluginError():
            log.error("%s: %s", printable(path), error)
            if isinstance(error, StoreError):
                return 503, _refusal("store_is_down", say(SERVER_FAULT))
            return 500, _refusal("server_fault", say(SERVER_FAULT))
    code = "bad_record" if isinstance(error, RecordError) else "bad_request"
    return 400, _refusal(code, for_a_player(error, language))


def _refusal(code: str, message: str, params: Data | None = None) -> Refusal:
    return {"code": code, "message": message, "params": params or {}}
