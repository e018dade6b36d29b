"""Standard streams that are closed, full, or no longer read."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

_NO_INPUT = "there is no standard input: it is closed"


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Ends in an OSError if any of standard output was lost, whoever caught the first one.

    That is BrokenPipeError if the reader has left. What standard error cannot take is dropped.
    """
    before = sys.stdin, sys.stdout, sys.stderr
    for descriptor, stream in enumerate(before):
        if stream is None:
            _occupy(descriptor)
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput(0, "r", closefd=False)))
    sys.stdout, output = _guarded(sys.stdout, sys.__stdout__, 1)
    sys.stderr, _ = _guarded(sys.stderr, sys.__stderr__, 2)
    try:
        yield
    except SystemExit:  # as after --help
        _flush(output)
        raise
    else:
        _flush(output)
    finally:
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                stream.flush()
        sys.stdin, sys.stdout, sys.stderr = before


class _ClosedInput(io.FileIO):
    def readinto(self, buffer: Any, /) -> int:
        raise OSError(_NO_INPUT)

    def readall(self) -> bytes:
        raise OSError(_NO_INPUT)


class _Output(io.FileIO):
    """It raises its first failure only, so that flushing on the way out stays quiet."""

    failure: OSError | None = None
    was_closed = False

    def write(self, content: Any, /) -> int:
        if self.failure is None:
            try:
                if self.was_closed:
                    raise OSError(errno.EBADF, "it is closed")
                return super().write(content)
            except OSError as error:
                self.failure = _explained(error)
            if self.fileno() == 1:
                raise self.failure
        return memoryview(content).nbytes


def _explained(error: OSError) -> OSError:
    on_windows = sys.platform == "win32"  # which calls a closed pipe an invalid argument
    if isinstance(error, BrokenPipeError) or (on_windows and error.errno == errno.EINVAL):
        return BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))
    return OSError(f"cannot write standard output: {error.strerror}")


def _occupy(descriptor: int) -> None:
    """Otherwise the next file to be opened would take the closed stream's place."""
    try:
        os.fstat(descriptor)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        os.set_inheritable(descriptor, True)


def _guarded(
    stream: TextIO | None, original: TextIO | None, descriptor: int
) -> tuple[TextIO, _Output | None]:
    """A terminal, and a stream that a caller has put in place, stay as they are."""
    if stream is not None and (stream is not original or stream.isatty()):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # the console may not be UTF-8
        return stream, None
    if stream is not None:
        stream.flush()
    raw = _Output(descriptor, "w", closefd=False)
    raw.was_closed = stream is None
    text = io.TextIOWrapper(
        io.BufferedWriter(raw),
        stream.encoding if stream else "utf-8",
        "backslashreplace",
        line_buffering=descriptor == 2 or getattr(stream, "write_through", True),
    )
    return text, raw


def _flush(output: _Output | None) -> None:
    sys.stdout.flush()
    if output is not None and output.failure is not None:
        raise output.failure
