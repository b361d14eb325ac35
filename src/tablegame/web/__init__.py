"""The table in a browser, for any installed game. It needs the extra `web`."""

from tablegame._words.wording import missing_extra as _missing_extra

try:
    import starlette as _  # noqa: F401
except ImportError as error:
    raise ImportError(_missing_extra("The web table", "web")) from error

from tablegame.web._app import make_app

__all__ = ["make_app"]
