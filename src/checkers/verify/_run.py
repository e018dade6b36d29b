"""Running an engine once, within limits of time and output."""

import re
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from typing import IO

from checkers._util.processes import end_process, start_process

_MOST_OUTPUT = 4 << 20
_POLL_SECONDS = 0.02
_DRAIN_SECONDS = 2
_QUOTED_LINES, _QUOTED_WIDTH = 8, 200
_TERMINAL_STYLE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class EngineError(RuntimeError):
    """The engine crashed, hung, flooded its output or gave an answer that cannot be read."""


class _Reader(Thread):
    def __init__(self, pipe: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        assert pipe
        self._pipe = pipe
        self._data = bytearray()
        self.start()

    def run(self) -> None:
        with self._pipe:
            while not self.flooded and (chunk := self._pipe.read(1 << 16)):
                self._data += chunk

    @property
    def flooded(self) -> bool:
        return len(self._data) > _MOST_OUTPUT

    def text(self) -> str:
        self.join(_DRAIN_SECONDS)  # a process that left the engine's group may hold the pipe open
        data = bytes(self._data)
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("latin-1")
        return _TERMINAL_STYLE.sub("", text)


def run_once(argv: Sequence[str], timeout: float) -> tuple[str, str]:
    """What the program wrote to standard output and to standard error."""
    deadline = time.monotonic() + timeout
    pipe = subprocess.PIPE
    process = start_process(argv, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, bufsize=0)
    try:
        readers = _Reader(process.stdout), _Reader(process.stderr)
        while process.returncode is None and time.monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            if any(reader.flooded for reader in readers):
                break
        status = process.poll()
    finally:
        end_process(process)
    output, errors = (reader.text() for reader in readers)
    if any(reader.flooded for reader in readers):
        raise failure(f"flooded its output (over {_MOST_OUTPUT >> 20} MB) and was ended", argv)
    if status is None:
        problem = f"timed out after {timeout:g} s and was ended"
        raise failure(f"{problem}; if it is only slow, raise the timeout", argv, errors or output)
    if status:
        raise failure(f"crashed with {_exit_cause(status)}", argv, errors or output)
    return output, errors


def _exit_cause(status: int) -> str:
    with suppress(ValueError):
        return f"signal {signal.Signals(-status).name}"
    return f"exit status {status}"


def failure(problem: str, argv: Sequence[str], output: str = "") -> EngineError:
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    lines = [f"the engine {problem}", f"  command: {join(argv)}"]
    if last_lines := output.strip().splitlines()[-_QUOTED_LINES:]:
        lines += ["  its output ended:", *(f"    {printable(line)}" for line in last_lines)]
    return EngineError("\n".join(lines))


def printable(text: str) -> str:
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:_QUOTED_WIDTH])
    return shown + "..." * (len(text) > _QUOTED_WIDTH)
