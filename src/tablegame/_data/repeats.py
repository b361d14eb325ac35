"""A cache of one answer, for arguments that are slow to hash."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def keeps_its_last_answer(function: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
    """A call with the very same objects as the call before gets that call's answer."""
    last: Any = None

    @wraps(function)
    def answer(*arguments: *Ts) -> T:
        nonlocal last
        call = last  # read once, since another thread may replace it
        if call is None or not all(map(is_, arguments, call[0])):
            last = call = arguments, function(*arguments)
        result: T = call[1]
        return result

    return answer
