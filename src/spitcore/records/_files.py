"""Getting a record's text from a file, and into one so that a crash cannot spoil it."""

import errno
import io
import os
import stat
import tempfile
from pathlib import Path
from typing import IO, Any, TypeAlias

from spitcore._model.arguments import wrong_type
from spitcore._model.errors import RecordError

FilePath: TypeAlias = str | os.PathLike[str]

MAX_RECORD_SIZE = 256 * 2**20


def check_size(size: int) -> None:
    """Raises `RecordError` if a record of this many bytes or characters is too large."""
    if size > MAX_RECORD_SIZE:
        raise RecordError("a record holds at most 256 MiB")


def as_text(content: str | bytes) -> str:
    """A byte that is not UTF-8 is kept, so that the error for it can name its line."""
    check_size(len(content))
    return content if isinstance(content, str) else content.decode(errors="surrogateescape")


def size_of(text: str) -> int:
    """How many bytes `as_text` made this from."""
    return len(text.encode(errors="surrogateescape"))


def read_text(source: FilePath | IO[Any]) -> str:
    """All of a file, or the rest of an open one. An endless one is stopped at the limit."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return read_text(file)
    if not hasattr(source, "read"):
        raise wrong_type("path", "a path or an open file (loads takes text)", source)
    pieces, size = [], 0
    while piece := source.read(io.DEFAULT_BUFFER_SIZE):
        pieces.append(piece)
        check_size(size := size + len(piece))
    return as_text(pieces[0][:0].join(pieces) if pieces else "")


def write_text(text: str, target: FilePath | IO[Any]) -> None:
    """Writes to an open file where it stands, or replaces a file atomically and durably."""
    if isinstance(target, str | os.PathLike):
        require_writable(target)
        try:
            _replace(Path(target).resolve(), text.encode())
        except OSError as error:
            if error.filename is None:
                raise
            # It may name the scratch file, of which the caller knows nothing.
            raise OSError(error.errno, error.strerror, os.fspath(target)) from None
    elif hasattr(target, "write"):
        target.write(text if hasattr(target, "encoding") else text.encode())
    else:
        raise wrong_type("path", "a path or an open file", target)


def require_writable(path: FilePath) -> None:
    """Raises unless the path is free, or is a regular file that may be changed.

    Renaming asks only the folder's leave, and would replace a device or a read-only file.
    """
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        return
    if not stat.S_ISREG(mode):
        code = errno.EISDIR if stat.S_ISDIR(mode) else errno.EINVAL
        raise OSError(code, "Not a regular file", os.fspath(path))
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))


def _replace(target: Path, data: bytes) -> None:
    handle, scratch = tempfile.mkstemp(dir=target.parent, prefix=".spitcore-")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        Path(scratch).replace(target)
    finally:
        Path(scratch).unlink(missing_ok=True)
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError as error:
        # Windows cannot open a folder, and some file systems cannot sync one.
        if error.errno not in (errno.EACCES, errno.EINVAL):
            raise
