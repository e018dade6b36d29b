"""Lines on pipes. Descriptors are used bare: a buffered file's lock can hang an exit or a fork."""

import array
import errno
import os
import queue
import select
import stat
import sys
import threading
import time
from collections.abc import Iterator

LONGEST_LINE = 1 << 20  # bytes
_READER_HAS_GONE = (errno.EPIPE, errno.ECONNRESET, errno.EINVAL)  # the last is Windows'
_CHUNK = 1 << 16
_PATIENCE_SECONDS = 0.25
_PAUSE_SECONDS = 0.0002
_FLUSH_SECONDS = 5


def read_lines(descriptor: int) -> Iterator[str]:
    """A line that is too long to be meant is dropped."""
    rest = b""
    while chunk := os.read(descriptor, _CHUNK) or b"\n" * bool(rest):
        *lines, rest = (rest + chunk).split(b"\n")
        rest = rest[:LONGEST_LINE]
        for line in lines:
            if len(line) < LONGEST_LINE:
                yield line.decode("utf-8", "replace").removeprefix("\ufeff").rstrip()


def write_line(descriptor: int, line: str) -> None:
    data = line.encode("utf-8", "replace") + b"\n"
    while data:
        data = data[os.write(descriptor, data) :]


class Output:
    """Lines go out on a thread of their own, so a slow reader costs no search time.

    While `paced`, a line waits until the one before it has been read: a client that calls `select`
    and then a buffered `readline`, as py-draughts does, hangs when two lines arrive together.
    """

    def __init__(self, descriptor: int) -> None:
        self.paced = True
        self._descriptor = descriptor
        self._failure: OSError | None = None
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write_all, daemon=True)
        self._writer.start()

    def write(self, line: str) -> None:
        self._lines.put(line)

    def is_abandoned(self) -> bool:
        """Whether the reader has gone."""
        if sys.platform == "win32":
            if _is_pipe(self._descriptor):
                self.write("")  # only a write can tell, and Hub ignores an empty line
            return self._failure is not None
        watcher = select.poll()
        watcher.register(self._descriptor, select.POLLOUT)
        broken = any(events & (select.POLLERR | select.POLLHUP) for _, events in watcher.poll(0))
        return broken or self._failure is not None

    def close(self) -> None:
        """A GUI that has gone is no error, but a full disk is."""
        self._lines.put(None)
        self._writer.join(_FLUSH_SECONDS)
        if self._failure and self._failure.errno not in _READER_HAS_GONE:
            raise OSError(f"cannot write standard output: {self._failure.strerror}")

    def _write_all(self) -> None:
        unread = False
        for line in iter(self._lines.get, None):
            # A client that lets a line lie is not waited for again until it reads.
            deadline = time.monotonic() + (0 if unread else _PATIENCE_SECONDS)
            while (unread := self.paced and _has_unread_bytes(self._descriptor)) and (
                time.monotonic() < deadline
            ):
                time.sleep(_PAUSE_SECONDS)
            try:
                write_line(self._descriptor, line)
            except OSError as error:
                self._failure = error


def _is_pipe(descriptor: int) -> bool:
    return stat.S_ISFIFO(os.fstat(descriptor).st_mode)


def _has_unread_bytes(descriptor: int) -> bool:
    count = array.array("i", [0])
    if sys.platform == "linux" and _is_pipe(descriptor):
        import fcntl
        import termios

        fcntl.ioctl(descriptor, termios.FIONREAD, count)
    return count[0] > 0
