"""Check game files, or convert them to clean PDN 3.0 or to JSON Lines."""

import json
import os
import stat
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from checkers import Rules
from checkers._util.text import printable
from checkers.cli._display import progress_bar
from checkers.cli._options import (
    add_json_option,
    add_rules_options,
    chosen_rules,
    names_rules,
    print_json,
)

if TYPE_CHECKING:
    from checkers.pdn import Game

_GAMES_BETWEEN_UPDATES = 50
_MOST_REMEMBERED = 1000


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", dest="action", required=True)
    about = "replay every game and list the faults"
    check = actions.add_parser("check", help=about, description=about)
    about = "write the games as clean PDN 3.0, or as JSON Lines for training"
    convert = actions.add_parser("convert", help=about, description=about)
    for action in (check, convert):
        action.add_argument(
            "files", nargs="+", metavar="FILE", help="plain, .gz or .bz2; - for standard input"
        )
        add_rules_options(action, default=None)
        action.add_argument("--encoding", help="such as cp1250; worked out by default")
        add_json_option(action)
    convert.add_argument(
        "-o", "--output", metavar="FILE", help="may end in .gz or .bz2; standard output by default"
    )
    convert.add_argument(
        "--to", choices=("pdn", "jsonl"), help="by default jsonl for a .jsonl file, otherwise pdn"
    )
    convert.add_argument(
        "--skip-faulty",
        action="store_true",
        help="leave out games with faults, instead of writing them up to the fault",
    )


def run(options: Namespace) -> int:
    from checkers.pdn import VariantWarning

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", VariantWarning)  # it is reported with its line instead
        return _check(options) if options.action == "check" else _convert(options)


@dataclass
class _Report:
    """The counts for one file. Faults are printed as they come, or kept if there is no `stream`."""

    name: str
    stream: Literal["stdout", "stderr"] | None  # by name, since the progress bar replaces them
    counts: Counter[str] = field(default_factory=Counter)
    variants: Counter[Rules] = field(default_factory=Counter)
    listed: dict[str, list[object]] = field(default_factory=lambda: {"errors": [], "warnings": []})
    unreadable: str | None = None
    _warned: set[str] = field(default_factory=set)

    def add(self, game: "Game") -> None:
        self.counts["games"] += 1
        self.counts["faulty"] += bool(game.errors)
        self.counts["plies"] += len(game.mainline_moves())
        self.variants[game.board().rules] += game._refused != "rules"
        for fault in game.errors:
            self._list("errors", fault.line, fault.move, fault.cause)
        for fault in game.warnings:
            self.counts["warnings"] += 1
            # A doubt about the variant hangs over every game of a file, and is said once.
            if fault.line != game.line or fault.cause not in self._warned:
                self._list("warnings", fault.line, fault.move, fault.cause)
            if fault.line == game.line and len(self._warned) < _MOST_REMEMBERED:
                self._warned.add(fault.cause)

    def _list(self, kind: str, line: int, move: str | None, cause: str) -> None:
        if self.stream is None:
            game = self.counts["games"]
            self.listed[kind].append({"line": line, "game": game, "move": move, "cause": cause})
        else:
            label = "warning: " if kind == "warnings" else ""
            where = f"{self.name}:{line}: {label}game {self.counts['games']}"
            print(f"{where}: {cause}", file=getattr(sys, self.stream))

    def summary(self) -> str:
        variants = ", ".join(str(rules) for rules, _ in (+self.variants).most_common())
        return f"{self.name}: {_counted(self.counts)}" + (f" ({variants})" if variants else "")

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.name,
            **_json_counts(self.counts),
            "variants": {str(rules): games for rules, games in (+self.variants).items()},
            **self.listed,
            "unreadable": self.unreadable,
        }


def _counted(counts: Counter[str]) -> str:
    def number(count: int, one: str, many: str) -> str:
        return f"{count:,} {one if count == 1 else many}"

    parts = [number(counts["games"], "game", "games"), number(counts["plies"], "ply", "plies")]
    parts.append(f"{counts['faulty']:,} with faults" if counts["faulty"] else "no faults")
    if counts["warnings"]:
        parts.append(number(counts["warnings"], "warning", "warnings"))
    return ", ".join(parts)


def _json_counts(counts: Counter[str]) -> dict[str, int]:
    return {name: counts[name] for name in ("games", "faulty", "plies")}


def _games(report: _Report, options: Namespace) -> Iterator["Game"]:
    from checkers import pdn

    rules = chosen_rules(options) if names_rules(options) else None
    name = report.name
    with (
        nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file,
        progress_bar(Path(name).name) as show_progress,
    ):
        size = os.fstat(file.fileno()).st_size if file.seekable() else 0
        try:
            for number, game in enumerate(pdn.read(file, rules, options.encoding)):
                report.add(game)
                if size and not number % _GAMES_BETWEEN_UPDATES:
                    show_progress(file.tell() / size)
                yield game
        except pdn.PdnError as error:
            raise pdn.PdnError(f"{name}: {error}") from None
    if not report.counts:
        raise pdn.PdnError(f"{name}: there are no games in it")


def _check(options: Namespace) -> int:
    from checkers.pdn import PdnError

    reports = [_Report(name, None if options.json else "stdout") for name in options.files]
    for report in reports:
        try:
            for _ in _games(report, options):
                pass
        except BrokenPipeError:
            raise
        except (PdnError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else None
            report.unreadable = f"{report.name}: {cause}" if cause else str(error)
            print(f"checkers: error: {printable(report.unreadable)}", file=sys.stderr)
        if not options.json and (report.counts or not report.unreadable):
            print(report.summary())
    total = sum((report.counts for report in reports), Counter[str]())
    if options.json:
        print_json({**_json_counts(total), "files": [report.as_json() for report in reports]})
    elif len(reports) > 1:
        print(f"in all: {_counted(total)}")
    return 2 if any(report.unreadable for report in reports) else int(total["faulty"] > 0)


def _convert(options: Namespace) -> int:
    from checkers.pdn._packing import packed_file
    from checkers.pdn._training import training_record

    output = None if options.output in (None, "-") else Path(options.output)
    if options.json and output is None:
        raise ValueError("--json needs standard output for itself: add --output FILE")
    _refuse_overwriting(options.files, output)
    suffixes = {suffix.lower() for suffix in output.suffixes[-2:]} if output else set()
    as_lines = options.to == "jsonl" if options.to else bool(suffixes & {".jsonl", ".ndjson"})
    reports = [_Report(name, None if options.json else "stderr") for name in options.files]
    written = 0
    with nullcontext(sys.stdout.buffer) if output is None else packed_file(output) as file:
        for report in reports:
            for game in _games(report, options):
                if game.errors and options.skip_faulty:
                    continue
                try:
                    text = json.dumps(training_record(game)) if as_lines else f"{game}\n"
                except ValueError as error:
                    raise ValueError(f"{report.name}:{game.line}: {error}") from None
                file.write(f"{text}\n".encode())
                written += 1
    total = sum((report.counts for report in reports), Counter[str]())
    if options.json:
        files = [report.as_json() for report in reports]
        print_json({**_json_counts(total), "written": written, "files": files})
    else:
        fate = "left out" if options.skip_faulty else "written up to the fault"
        faulty = f"; faulty games are {fate}" if total["faulty"] else ""
        print(*(report.summary() for report in reports), sep="\n", file=sys.stderr)
        print(f"wrote {written:,} of {total['games']:,}{faulty}", file=sys.stderr)
    return int(total["faulty"] > 0)


def _refuse_overwriting(names: list[str], output: Path | None) -> None:
    inputs = {name: os.fstat(0) if name == "-" else Path(name).stat() for name in names}
    if output is not None and not output.exists():
        return
    target = os.fstat(1) if output is None else output.stat()
    for name, status in inputs.items():
        if stat.S_ISREG(status.st_mode) and os.path.samestat(status, target):
            raise ValueError(f"the output is also the input {name}: choose another file")
