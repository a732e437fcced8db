"""Reads a record's text from a file, and writes it so that a crash cannot corrupt the file."""

import contextlib
import errno
import io
import os
import stat
import sys
import tempfile
from pathlib import Path
from typing import IO, Any, AnyStr, TypeAlias

from spitcore._model.arguments import wrong_type
from spitcore._model.errors import RecordError

_FilePath: TypeAlias = str | os.PathLike[str]

MAX_RECORD_SIZE = 256 * 2**20


def check_size(size: int) -> None:
    """Raises `RecordError` if a record of this many bytes or characters is too large."""
    if size > MAX_RECORD_SIZE:
        raise RecordError("a record holds at most 256 MiB")


def as_text(content: str | bytes) -> str:
    """Returns a record's content as text, or raises `RecordError` if it is too large.

    Invalid UTF-8 bytes are kept as surrogates, so that a later error can report their line.
    """
    check_size(len(content))
    return content if isinstance(content, str) else content.decode(errors="surrogateescape")


def read_content(source: _FilePath | IO[AnyStr]) -> AnyStr | bytes:
    """Returns the bytes of the file at a path, or the remaining content of an open file.

    Raises `RecordError` as soon as the size limit is exceeded, so an endless stream is safe.
    """
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return read_content(file)
    if not hasattr(source, "read"):
        raise wrong_type("path", "a path or an open file (loads takes text)", source)
    chunks, size = [], 0
    try:
        while chunk := source.read(io.DEFAULT_BUFFER_SIZE):
            chunks.append(chunk)
            check_size(size := size + len(chunk))
    except UnicodeError as error:
        raise RecordError(f"the file is damaged, or open in the wrong encoding: {error}") from None
    return chunks[0][:0].join(chunks) if chunks else b""


def write_text(text: str, target: _FilePath | IO[Any]) -> None:
    """Writes to an open file at its current position, or replaces a path atomically and durably."""
    if isinstance(target, str | os.PathLike):
        require_writable(target)
        try:
            _replace_atomically(Path(target).resolve(), text.encode())
        except OSError as error:
            if error.filename is None:
                raise
            # The error may name the temporary file, so report the caller's path instead.
            raise OSError(error.errno, error.strerror, os.fspath(target)) from None
    elif hasattr(target, "write"):
        try:
            target.write(text)
        except TypeError:  # No class or attribute tells every binary stream from every text one.
            target.write(text.encode())
    else:
        raise wrong_type("path", "a path or an open file", target)


def require_writable(path: _FilePath) -> None:
    """Raises `OSError` unless the path does not exist or is a writable regular file.

    A rename needs only write permission on the folder, so without this check it would replace a
    device or a read-only file.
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


def sync(handle: int) -> None:
    """Waits until an open file's data is on the disk."""
    os.fsync(handle)
    if sys.platform == "darwin":  # There, `fsync` leaves the data in the drive's own cache.
        import fcntl

        with contextlib.suppress(OSError):  # Some file systems cannot do more.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _replace_atomically(target: Path, data: bytes) -> None:
    handle, temp_path = tempfile.mkstemp(dir=target.parent, prefix=".spitcore-")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            sync(handle)
        Path(temp_path).replace(target)
    finally:
        Path(temp_path).unlink(missing_ok=True)
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Flushes a folder to disk, so that a rename in it survives a power cut."""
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
