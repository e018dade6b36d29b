"""Starting a user's program without a shell, and ending it together with its descendants."""

import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from checkers._errors import quoted

# Backslashes are plain, as in a path, except in a run that ends at a double quote.
_WINDOWS_TOKEN = re.compile(r'(?P<slashes>\\*)"|(?P<space>\s)|\\+|.', re.DOTALL)


def split_command(text: str) -> list[str]:
    """Splits a command by the quoting rules of this platform. Nothing is expanded."""
    try:
        arguments = _split_windows(text) if sys.platform == "win32" else shlex.split(text)
    except ValueError as error:
        raise ValueError(f"cannot read the command {quoted(text)}: {str(error).lower()}") from None
    if not arguments or not arguments[0]:
        raise ValueError("the command is empty")
    return arguments


def _split_windows(text: str) -> list[str]:
    """The inverse of `subprocess.list2cmdline`."""
    arguments: list[str] = []
    in_argument = in_quotes = False
    for token in _WINDOWS_TOKEN.finditer(text):
        if token["space"] and not in_quotes:
            in_argument = False
            continue
        if not in_argument:
            arguments.append("")
            in_argument = True
        if token["slashes"] is None:
            arguments[-1] += token[0]
            continue
        pairs, escaped = divmod(len(token["slashes"]), 2)
        arguments[-1] += "\\" * pairs + '"' * escaped
        if not escaped:
            in_quotes = not in_quotes
    if in_quotes:
        raise ValueError("no closing quotation")
    return arguments


def start_process(argv: Sequence[str], **popen_options: Any) -> "subprocess.Popen[Any]":
    """Starts a program in a process group of its own, which Ctrl-C does not reach.

    The caller owes it one `end_process`, even if it exits by itself.
    """
    if sys.platform == "win32":
        popen_options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        popen_options["start_new_session"] = True
    try:
        return subprocess.Popen(argv, **popen_options)
    except OSError as error:
        raise type(error)(f"cannot start {quoted(argv[0])}: {error.strerror}") from None


def end_process(process: "subprocess.Popen[Any]") -> None:
    """Kills a child of `start_process` and its descendants, and waits for it.

    Its pipes stay open, so that their readers can finish. On Windows, descendants are found only
    while the child itself is alive.
    """
    if sys.platform == "win32":
        if process.poll() is None:
            with suppress(OSError):
                kill_tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(kill_tree, capture_output=True, check=False)
    elif process.returncode is None or not _is_in_use(process.pid):
        # macOS answers PermissionError for a group that holds only zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


@contextmanager
def exit_on_termination() -> Iterator[None]:
    """For a command: turns SIGTERM and SIGHUP into SystemExit, so that `end_process` still runs."""
    with ExitStack() as restore:
        for number in (n for n in signal.Signals if n.name in ("SIGTERM", "SIGHUP")):
            if signal.getsignal(number) is signal.SIG_DFL:
                with suppress(ValueError):  # only the main thread may set a handler
                    signal.signal(number, lambda received, frame: sys.exit(128 + received))
                    restore.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _is_in_use(pid: int) -> bool:
    """Once a child has been waited for, a process with its number is a stranger. POSIX only."""
    try:
        os.kill(pid, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
