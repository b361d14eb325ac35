"""The function that calls one plugin's hook.

A plugin names only the arguments that it needs, in any order. The code that picks them is
generated, because passing `*arguments` would treble the cost of a call.
"""

from collections.abc import Callable
from functools import cache
from textwrap import indent
from types import GeneratorType
from typing import Any

from tablegame._model.errors import PluginError
from tablegame._model.refusals import Refusal
from tablegame._model.setup import Call

# Every name here starts with an underscore, so that no hook's argument can hide it.
_FRAME = """
def adapter(_function, _check, _sure=(), _name="", _inner=None, _steps_of=None, _no_steps=None):
    def adapted({given}):
{body}
    return adapted
"""
_STEPS = """
steps = _steps_of(state, seat, move)
if not steps or isinstance(steps, _Refusal):
    if (steps := _no_steps(move, steps)) is None:
        return None
"""
_BODIES = {
    "unchecked": "return _function({wanted})",
    "required": """
_answer = _function({wanted})
return _check(None) if _answer is None else _answer
""",
    "checked": """
_answer = _function({wanted})
return _answer if _answer is None or isinstance(_answer, _sure) else _check(_answer)
""",
    "wrapper": """
_running = _function({wanted})
_can_yield = type(_running) is _Generator or hasattr(_running, "send")
if not _can_yield or next(_running, _running) is _running:
    raise _PluginError(f"{{_name}} wraps, so it must yield")
try:
    try:
        _answer = _inner({given})
    except Exception as _error:
        _running.throw(_error)
    else:
        _running.send(_answer)
except StopIteration as _returned:
    _answer = _returned.value
    return _answer if isinstance(_answer, _sure) else _check(_answer)
raise _PluginError(f"{{_name}} must yield only once")
""",
}
_GLOBALS = {"_Refusal": Refusal, "_PluginError": PluginError, "_Generator": GeneratorType}


@cache
def adapter(given: tuple[str, ...], wanted: tuple[str, ...], kind: str) -> Callable[..., Call]:
    """The `adapter` in `_FRAME`: it makes a function of the `wanted` arguments take the `given`."""
    names = {"given": ", ".join(given), "wanted": ", ".join(wanted)}
    body = _BODIES[kind].format(**names)
    if "steps" in wanted and "steps" not in given:
        body = _STEPS + body
    scope: dict[str, Any] = dict(_GLOBALS)
    exec(_FRAME.format(**names, body=indent(body, " " * 8)), scope)
    made: Callable[..., Call] = scope["adapter"]
    return made
