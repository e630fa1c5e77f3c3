"""Standard output and error: whether they are a terminal, and what happens when writing fails."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, TextIO

from papayoo_league.i18n import _, cause_of

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _ESCAPE_CODES = 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
    _kernel = ctypes.WinDLL("kernel32")

    def _handle(stream: IO[Any]) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))

    def _mode(stream: IO[Any]) -> int | None:
        """Only a console has a mode, whereas `isatty` is true of NUL too."""
        mode = wintypes.DWORD()
        found = stream.isatty() and _kernel.GetConsoleMode(_handle(stream), ctypes.byref(mode))
        return mode.value if found else None

    def is_terminal(stream: IO[Any]) -> bool:
        return _mode(stream) is not None

    def prints_raw_codes(stream: IO[Any]) -> bool:
        """The classic console does, until it is asked not to. An old one refuses."""
        mode = _mode(stream)
        return not (mode is None or _kernel.SetConsoleMode(_handle(stream), mode | _ESCAPE_CODES))

else:

    def is_terminal(stream: IO[Any]) -> bool:
        return stream.isatty()

    def prints_raw_codes(stream: IO[Any]) -> bool:
        return False


# `| head` closing the pipe is no failure. Windows calls that an invalid argument.
_READER_LEFT = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Outlet(io.RawIOBase):
    """Writes all that it is given, or else keeps the error and drops the rest."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._raw = getattr(stream.buffer, "raw", stream.buffer)
        self.error: OSError | None = None
        self.work_is_stored = False

    def write(self, data: Any) -> int:
        rest = memoryview(data)
        try:
            # A disk that is nearly full takes part of a write, and refuses only the next.
            while rest and self.error is None:
                if (written := self._raw.write(rest)) is None:
                    time.sleep(0.01)  # A pipe that does not block is full for now.
                rest = rest[written or 0 :]
        except OSError as error:
            self.error = error
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._stream.fileno())

    def isatty(self) -> bool:
        return is_terminal(self._stream)


def set_up() -> None:
    """Replace the process's streams. A name that a console cannot show gets question marks."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    sys.stdout, sys.stderr = _guarded(sys.stdout), _guarded(sys.stderr)


def _guarded(stream: TextIO | None) -> TextIO:
    if stream is None:  # The caller closed it, and wants nothing from it.
        return io.TextIOWrapper(io.BytesIO(), "utf-8", "replace")
    outlet: Any = _Outlet(stream)
    # Redirected, Windows falls back on a code page that cannot spell every player's name.
    is_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    encoding = "utf-8" if is_code_page else stream.encoding
    return io.TextIOWrapper(outlet, encoding, "replace", write_through=True)


def work_is_stored() -> None:
    """From now on lost output is no failure, since exit status 1 means that nothing changed."""
    if outlet := _standard_output():
        outlet.work_is_stored = True


@contextmanager
def telling_of_loss() -> Iterator[None]:
    """If a command's output was lost, say so, and fail unless the command changed something."""
    try:
        yield
    except SystemExit as ending:
        outlet = _standard_output()
        if outlet is None or outlet.error is None or outlet.error.errno in _READER_LEFT:
            raise
        if outlet.work_is_stored:
            sentence = _("That was done, but its output could not be written: {cause}.")
        else:
            sentence = _("The output could not be written in full: {cause}.")
            ending.code = ending.code or 1
        sys.stderr.write(sentence.format(cause=cause_of(outlet.error)) + "\n")
        raise


def _standard_output() -> _Outlet | None:
    buffer = getattr(sys.stdout, "buffer", None)
    return buffer if isinstance(buffer, _Outlet) else None
