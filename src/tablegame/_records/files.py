"""Files: bounded reading and atomic writing."""

import contextlib
import os
import stat
import time
from collections.abc import Iterator

from tablegame._model import limits
from tablegame._model.errors import RecordError
from tablegame._words.wording import printable

StrPath = str | os.PathLike[str]

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds, between tries at replacing a file


class FileError(RecordError, OSError):
    """The system refused to read or write a file. It is a `RecordError` and an `OSError`."""


def read_file(path: StrPath) -> bytes:
    """A file's bytes, read no further than the limit."""
    with _as_file_error("read", path), open(path, "rb") as file:
        limits.check_bytes(os.fstat(file.fileno()).st_size)
        data = file.read(limits.MOST_BYTES + 1)
    limits.check_bytes(len(data))
    return data


def read_start(path: StrPath, size: int) -> bytes:
    """A file's first bytes."""
    with _as_file_error("read", path), open(path, "rb") as file:
        return file.read(size)


def write_file(path: StrPath, data: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    with _as_file_error("write", path):
        old = os.stat(path) if os.path.exists(path) else None
        if old is not None and not stat.S_ISREG(old.st_mode):
            with open(path, "wb") as device:
                device.write(data)
            return
        if old is not None and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PermissionError("the file is read-only")
        target = os.path.realpath(path)
        folder = os.path.dirname(target)
        draft = os.path.join(folder, f".tablegame-{os.urandom(8).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                if old is not None:
                    _copy_rights(old, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            with contextlib.suppress(OSError):
                os.unlink(draft)
        _sync_folder(folder)


def make_folder(path: StrPath) -> None:
    """Make a folder and its parents, unless they exist."""
    with _as_file_error("make the folder", path):
        os.makedirs(path, exist_ok=True)


def _copy_rights(old: os.stat_result, draft: str) -> None:
    """Give the draft the old file's mode, and its owner and group as far as the system allows.

    Only root may change a file's owner, but anybody may pick a group that they are in.
    """
    for owner in (old.st_uid, -1) if hasattr(os, "chown") else ():
        with contextlib.suppress(OSError):
            os.chown(draft, owner, old.st_gid)
            break
    os.chmod(draft, stat.S_IMODE(old.st_mode))


def _replace(draft: str, target: str) -> None:
    """Replace with retries: on Windows, a virus scanner or indexer may briefly hold either file."""
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)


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
