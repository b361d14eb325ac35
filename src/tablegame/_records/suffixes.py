"""How the end of a file's name decides the form in which a record is saved."""

from pathlib import PurePath

from tablegame._model import limits
from tablegame._model.errors import UsageError
from tablegame._records.files import StrPath

_PLAIN = (".txt", ".text", ".log", ".asc", ".rst")
_MARKDOWN = (".md", ".markdown")
_SHEETS = (".csv", ".tsv", ".tab")
FOR_TEXT = (*_PLAIN, *_MARKDOWN, *_SHEETS)
_FOREIGN = (
    *(".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".numbers"),
    *(".doc", ".docx", ".odt", ".rtf", ".pages", ".pdf", ".htm", ".html"),
    *(".json", ".jsonl", ".xml", ".yaml", ".yml", ".toml"),
)


def is_for_text(path: StrPath) -> bool:
    """Whether this name asks for text. A name that promises another program's format is refused."""
    if (suffix := _suffix(path)) in _FOREIGN:
        raise UsageError(
            f"a record can't be saved as {suffix}: use .txt for text, .csv for a spreadsheet,"
            " or .tgr for msgpack"
        )
    return suffix in FOR_TEXT


def encode_for(path: StrPath, text: str) -> bytes:
    """The content of a file of this name that holds a record's text."""
    from tablegame._records.text.column import to_column

    if _suffix(path) in _SHEETS:
        text = "\ufeff" + to_column(text)  # without the mark, Excel garbles accents
    elif _suffix(path) in _MARKDOWN:
        text = f"```text\n{text}```\n"
    limits.check_bytes(len(data := text.encode()))
    return data


def _suffix(path: StrPath) -> str:
    return "".join(PurePath(path).name.lower().rpartition(".")[1:])
