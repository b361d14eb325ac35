"""Files: bounded reading, atomic writing, and the encodings in which people save text."""

import codecs
import contextlib
import os
import stat
from collections.abc import Iterator

from tablegame._model.errors import RecordError
from tablegame._model.wording import printable
from tablegame._records import limits

StrPath = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


class FileError(RecordError, OSError):
    """The system refused to read or write a file. It can be caught as either."""


def read_file(path: StrPath) -> bytes:
    """A file's bytes, read no further than the limit."""
    with _as_file_error("read", path), open(path, "rb") as file:
        limits.check_bytes(os.fstat(file.fileno()).st_size)
        data = file.read(limits.MOST_BYTES + 1)
    limits.check_bytes(len(data))
    return data


def write_file(path: StrPath, data: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    with _as_file_error("write", path):
        old = os.stat(path) if os.path.exists(path) else None
        if old is not None and not stat.S_ISREG(old.st_mode):
            with open(path, "wb") as device:
                device.write(data)
            return
        target = os.path.realpath(path)
        folder = os.path.dirname(target)
        draft = os.path.join(folder, f".tablegame-{os.urandom(8).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                if old is not None:
                    os.chmod(draft, stat.S_IMODE(old.st_mode))
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            with contextlib.suppress(OSError):
                os.unlink(draft)
        _sync_folder(folder)


def make_folder(path: StrPath) -> None:
    """Make a folder, and those above it, unless it is there."""
    with _as_file_error("make the folder", path):
        os.makedirs(path, exist_ok=True)


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise RecordError("this is not a tablegame record, or it is damaged: its text can't be decoded")


def _sync_folder(folder: str) -> None:
    with contextlib.suppress(OSError):  # Windows can't open a folder, and doesn't need to
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextlib.contextmanager
def _as_file_error(verb: str, path: StrPath) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise FileError(printable(f"can't {verb} {os.fspath(path)}: {cause}")) from error
