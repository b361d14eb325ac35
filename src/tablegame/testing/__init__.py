"""A test kit for plugins: the laws by random play, and a short way to write a case."""

from tablegame.testing._cases import check_case
from tablegame.testing._catalogues import check_catalogues
from tablegame.testing._plugins import check_plugin
from tablegame.testing._verdict import LawBroken

__all__ = ["LawBroken", "check_case", "check_catalogues", "check_plugin"]
