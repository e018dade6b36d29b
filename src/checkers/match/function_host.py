"""A program that speaks Hub for a Python function, which can then crash or hang on its own."""

import inspect
import os
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import Any

from checkers import Board, Move
from checkers._errors import quoted
from checkers.hub import _protocol as protocol
from checkers.hub._level import read_level
from checkers.hub._streams import input_lines, write_line

_LONGEST_REASON = 300
_EXIT_SECONDS = 2
_QUIT = protocol.Message("quit", {})


def main(target: str) -> None:
    requests, output = _take_standard_streams()

    def send(command: str, **arguments: object) -> None:
        write_line(output, protocol.write_message(command, arguments))

    board, level = Board(), read_level({})
    try:
        function = _load(target)
        wanted = _keywords_of(function)
        for command, arguments in iter(requests.get, _QUIT):
            if command == "hub":
                send("id", name=protocol.ENGINE_NAME)
                send("param", name="variant", value=board.rules, type="string")
                send("wait")
            elif command == "set-param":
                board = Board(variant=protocol.read_variant(arguments["value"]))
            elif command == "pos":
                board = protocol.read_position(arguments, board.rules)
            elif command == "level":
                level = read_level(arguments)
            elif command == "go":
                limits = {k: v for k, v in level._asdict().items() if k in wanted and v is not None}
                send("done", **_answer(board, function(board.copy(), **limits)))
            elif command in ("init", "ping"):
                send("ready" if command == "init" else "pong")
    except Exception as error:
        traceback.print_exc()
        send("error", message=protocol.as_value(_describe(error)))


def _take_standard_streams() -> tuple["queue.SimpleQueue[protocol.Message]", int]:
    """The function's `print` goes to standard error and its `input` finds nothing."""
    source, output = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: queue.SimpleQueue[protocol.Message] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, requests), daemon=True).start()
    return requests, output


def _listen(source: int, requests: "queue.SimpleQueue[protocol.Message]") -> None:
    for message in map(protocol.read_message, input_lines(source)):
        requests.put(message)
    requests.put(_QUIT)
    time.sleep(_EXIT_SECONDS)
    os._exit(1)  # the match has gone, and the function has still not returned


def _load(target: str) -> Callable[..., Any]:
    module, _, name = target.rpartition(":")
    directory = Path.cwd()
    if module.endswith(".py"):
        path = Path(module).resolve()
        if not path.is_file():
            raise FileNotFoundError(f"there is no file {module}")
        directory, module = path.parent, path.stem
    sys.path.insert(0, str(directory))
    function: Callable[..., Any] = attrgetter(name)(import_module(module))
    if not callable(function):
        raise TypeError(f"{target} is not a function")
    return function


def _keywords_of(function: Callable[..., Any]) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)[1:]
    except ValueError:  # a compiled function may have no signature
        return []


def _answer(board: Board, choice: object) -> dict[str, str]:
    """The arguments of `done`. `illegal` is our extension: it carries the cause."""
    try:
        if not isinstance(choice, Move | str):
            raise ValueError(f"the function returned {quoted(choice)}, not a Move or move text")
        return {"move": protocol.write_move(board.copy().push(choice))}
    except ValueError as error:
        return {"illegal": protocol.as_value(str(error))}


def _describe(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if f.filename != __file__ and "importlib" not in f.filename]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {str(error)[:_LONGEST_REASON]}{place}"


if __name__ == "__main__":
    main(sys.argv[1])
