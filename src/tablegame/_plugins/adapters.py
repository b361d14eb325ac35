"""The function that calls one plugin's hook.

A plugin names only the arguments that it needs, in any order. The code that picks them is
generated, because passing `*arguments` would treble the cost of a call.
"""

from collections.abc import Callable
from functools import cache
from textwrap import indent
from types import GeneratorType
from typing import Any

from tablegame._errors import PluginError
from tablegame._model.refusals import Refusal

Call = Callable[..., Any]

_FRAME = """
def adapter(_function, _inner, _steps_of, _without_steps, _sure, _check, _name):
    def adapted({given}):
{body}
    return adapted
"""
_STEPS = """
steps = _steps_of(state, seat, move)
if not steps or isinstance(steps, _Refusal):
    if (steps := _without_steps(move, steps)) is None:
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
for _ in _running if type(_running) is _Generator or hasattr(_running, "send") else ():
    break
else:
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
_PARTS = "inner", "steps_of", "without_steps", "sure", "check", "name"


@cache
def adapter(given: tuple[str, ...], wanted: tuple[str, ...], kind: str) -> Callable[..., Call]:
    """A factory that adapts a function of the `wanted` arguments to take the `given` arguments.

    The factory takes that function and, by keyword, the parts that the body of this `kind` uses.
    """
    names = {"given": ", ".join(given), "wanted": ", ".join(wanted)}
    body = _STEPS * ("steps" in wanted and "steps" not in given) + _BODIES[kind].format(**names)
    scope: dict[str, Any] = {"_Refusal": Refusal, "_PluginError": PluginError}
    scope["_Generator"] = GeneratorType
    exec(_FRAME.format(**names, body=indent(body, " " * 8)), scope)
    return lambda function, **parts: scope["adapter"](function, *map(parts.get, _PARTS))
