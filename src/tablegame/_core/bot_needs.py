"""Which of the built-in bots can play a set-up."""

from tablegame._core.rules import Rules
from tablegame._plugins import hookspecs
from tablegame._plugins.dispatcher import Hook

PLAYS_ANYTHING = "random"

_NEEDS: dict[str, list[Hook]] = {
    "greedy": [hookspecs.imagine, hookspecs.rate_move],
    "casual": [hookspecs.imagine, hookspecs.rate_move],
    "search": [hookspecs.imagine],
}


def lacking_hooks(rules: Rules, bot: str) -> list[str]:
    """The hooks that a built-in bot needs, and that no plugin answers."""
    return [hook.__name__ for hook in _NEEDS.get(bot, ()) if not rules.hooks.is_answered(hook)]


def usual_bot_for(rules: Rules) -> str:
    """`greedy` for rules that support it, and otherwise `random`."""
    return PLAYS_ANYTHING if lacking_hooks(rules, "greedy") else "greedy"
