"""A picture that remembers its parts, so that a replay needn't cut up thousands of them again."""

from collections.abc import Sequence


class Picture(str):
    """SVG that is its `parts`, with a line break between them."""

    __slots__ = ("parts",)
    parts: Sequence[str]


def joined(parts: Sequence[str]) -> str:
    """The picture that has these parts."""
    picture = Picture("\n".join(parts))
    picture.parts = parts
    return picture


def parts_of(picture: str) -> Sequence[str]:
    """A picture's parts, or its lines if it was made some other way."""
    return picture.parts if isinstance(picture, Picture) else picture.split("\n")
