"""The engine's hooks by name, for a plugin to ask: `state.setup.ask(hooks.scores, state)`."""

from tablegame._plugins.hookspecs import *  # noqa: F403
