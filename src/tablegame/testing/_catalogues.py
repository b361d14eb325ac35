"""Finding a plugin's messages, and checking its catalogues against them."""

import ast
import json
import re
import string
import typing
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tablegame._model.declarations import Declaration, RuleDeclaration, Ruleset, Variant
from tablegame._model.moves import Move
from tablegame._model.options import options_of
from tablegame._play.card_game import CardGame
from tablegame._play.card_words import is_a_hand
from tablegame._play.move_words import clause_of
from tablegame._plugins.discovery import PluginFinder
from tablegame._words.catalogues import (
    catalogues_in,
    entries_in,
    folders_of,
    language_in,
    translations,
)

_FIELD = re.compile(r"\{[^{}]*\}")
_MESSAGE_AT = {
    **dict.fromkeys(["Phrase", "Worded", "say"], 0),
    **dict.fromkeys(["Refusal", "IllegalMove", "NoSuchSeat", "GameEnded", "Left"], 1),
    **dict.fromkeys(["Asked", "RoundEnded"], 2),
    "Scored": 3,
}


def check_catalogues(plugin: object, *, plugins: Iterable[object] = ()) -> None:
    """Check that each catalogue in a plugin's `locale` folder has all its messages.

    The messages are its title, summaries and labels, and the text that its code gives to `Refusal`,
    `Phrase`, `say`, and steps such as `Asked` and `Scored`.

    Raises `AssertionError`, with the missing entries ready to paste, or for a translation whose
    placeholders differ from its message's.
    """
    known = PluginFinder([*plugins, *([] if isinstance(plugin, str) else [plugin])])
    name = plugin if isinstance(plugin, str) else plugin.plugin.name  # type: ignore[attr-defined]
    found = known.find(name, Declaration)
    sources = list(found.parts)
    messages = messages_of(found.declared, sources)
    if isinstance(found.declared, Variant):
        sources.append(known.find(found.declared.extends, Ruleset).source)
    folders = folders_of(sources)
    languages = sorted({language_in(path.stem) for path in Path(folders[0]).glob("*.po")})
    if len(folders) == 1 or not languages:
        raise AssertionError(f"plugin {name!r} has no catalogue, such as locale/fr.po")
    if problems := [p for language in languages for p in faults(messages, folders, language)]:
        raise AssertionError(f"plugin {name!r}:\n\n" + "\n\n".join(problems))


def messages_of(declared: Declaration, sources: Sequence[object]) -> list[str]:
    """All the messages of a plugin that is made of these modules."""
    members = [one for part in sources for one in getattr(part, "__dict__", {}).values()]
    clauses = [clause_of(one) for one in members if isinstance(one, type) and issubclass(one, Move)]
    written = written_messages(_files_of(sources))
    return [*declared_messages(declared), *written, *filter(None, clauses)]


def faults(messages: Iterable[str], folders: tuple[str, ...], language: str) -> Iterator[str]:
    """What is missing from the catalogues of one language, or wrong in them."""
    for path in catalogues_in(folders[0], language):
        try:
            entries_in(path)
        except ValueError as error:
            yield str(error)
            return
    local = translations(folders, language)
    for message in dict.fromkeys(messages):
        quoted = json.dumps(message, ensure_ascii=False)
        if message not in local:
            if any(map(str.isalpha, _FIELD.sub("", message))):  # else it has no words
                yield f'# {language}.po lacks:\nmsgid {quoted}\nmsgstr ""'
        elif _placeholders(local[message]) != _placeholders(message):
            yield f"# in {language}.po, the placeholders differ from those of:\nmsgid {quoted}"


def _placeholders(message: str) -> set[str] | None:
    """Each field with its format. Whether a noun has a plural is up to the language."""
    try:
        fields = [(name, spec or "") for _, name, spec, _ in string.Formatter().parse(message)]
    except ValueError:
        return None
    named = [(name, "" if "|" in spec else spec) for name, spec in fields if name is not None]
    return {f"{name}:{spec}" for name, spec in named}


def declared_messages(declared: Declaration) -> Iterator[str]:
    """A plugin's title and summary, its options' summaries and choices, and what it labels."""
    options = options_of((declared,)) if isinstance(declared, RuleDeclaration) else ()
    memories = declared.memory if isinstance(declared, RuleDeclaration) else ()
    piles = declared.piles if isinstance(declared, RuleDeclaration) else ()
    is_ours = isinstance(declared, CardGame)  # the engine's table shows its memories by name
    texts = [
        declared.title,
        declared.summary,
        *(o.summary for o in options),
        *(m.label for m in memories),
        *(declared.paragraphs if isinstance(declared, CardGame) else ()),
        *(pile.label for pile in piles if not is_a_hand(pile) and (pile.mark or not is_ours)),
        *(
            m.name.removesuffix("_seat").replace("_", " ")
            for m in memories
            if is_ours and m.label is None and m.shown != "none"
        ),
    ]
    choices = [choice for o in options for choice in typing.get_args(o.field.type)]
    return filter(None, texts + [choice for choice in choices if isinstance(choice, str)])


def _files_of(sources: Iterable[object]) -> Iterator[Path]:
    for file in filter(None, (getattr(source, "__file__", None) for source in sources)):
        path = Path(file)
        yield from sorted(path.parent.rglob("*.py")) if path.name == "__init__.py" else [path]


def written_messages(files: Iterable[Path]) -> Iterator[str]:
    """The messages in source files, including any that are first assigned to a variable."""
    for file in files:
        for statement in ast.parse(file.read_bytes()).body:
            nodes = list(ast.walk(statement))
            assigned = [node for node in nodes if isinstance(node, ast.Assign)]
            for call in (node for node in nodes if isinstance(node, ast.Call)):
                called = ast.unparse(call.func).rpartition(".")[2].lstrip("_")
                if called == "Scored" and len(call.args) == 3 and not call.keywords:
                    if isinstance(reason := call.args[2], ast.Constant):  # it is its own text
                        yield str(reason.value).replace("_", " ")
                elif (place := _MESSAGE_AT.get(called)) is not None and len(call.args) > place:
                    yield from _texts(call.args[place], assigned, file)


def _texts(node: ast.expr, assigned: list[ast.Assign], file: Path) -> Iterator[str]:
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.IfExp(_, one, other):
            yield from (*_texts(one, assigned, file), *_texts(other, assigned, file))
        case ast.Name(name):
            for given in (a for a in assigned if ast.unparse(a.targets[0]) == name):
                yield from _texts(given.value, [a for a in assigned if a is not given], file)
        case ast.JoinedStr() | ast.BinOp():
            raise AssertionError(
                f"{file.name}, line {node.lineno}: a message that is put together can't be"
                " translated; write it whole, with {placeholders}"
            )
