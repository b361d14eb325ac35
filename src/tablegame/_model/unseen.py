"""The stand-in for a card that a seat can't see. It holds no secret, and looking at it raises."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NoReturn


class Peeked(Exception):
    """A rule has looked at something that its seat can't see."""

    def __str__(self) -> str:
        return "it looked at a card that the seat can't see, which would betray that card"


class _Unseen:
    __slots__ = ()

    def _refuse(self, *_: object) -> NoReturn:
        raise Peeked

    __hash__ = __str__ = __format__ = __getitem__ = __iter__ = __contains__ = __len__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = __index__ = __add__ = __radd__ = __mod__ = _refuse

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("__") else Peeked

    def __eq__(self, other: object) -> bool:
        if other is self or other is None:
            return other is self
        raise Peeked

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return "?"


UNSEEN = _Unseen()


class _FaceDown(tuple[object, ...]):
    """Unseen cards. A state that has them can still be the key of a cache."""

    __slots__ = ()

    def __hash__(self) -> int:
        return len(self)


@lru_cache(512)
def face_down(count: int) -> tuple[object, ...]:
    """So many unseen cards."""
    return _FaceDown([UNSEEN] * count)


def partly_face_down(faces: Iterable[object]) -> tuple[object, ...]:
    """These cards, with an unseen one for each `None`."""
    return _FaceDown([UNSEEN if face is None else face for face in faces])


def is_a_peek(error: Exception) -> bool:
    """Whether an error comes of an unseen card. Python's own functions refuse one by its type."""
    return isinstance(error, Peeked) or _Unseen.__name__ in str(error)
