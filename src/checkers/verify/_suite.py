"""Reading a table of positions and their counts."""

import codecs
import csv
import io
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from checkers import pdn
from checkers._core import MAX_DEPTH, Board
from checkers._errors import check_format, check_integer, quoted
from checkers._rules import Rules
from checkers.verify._notation import FEN
from checkers.verify._numbers import read_count

_Rows = Iterator[tuple[int, list[str]]]
_FORMAT = 1
_LARGEST_FILE = 16 << 20
_LONGEST_PREAMBLE = 1000  # rows above the header
_SYNONYMS = {"count": "nodes", "perft": "nodes", "position": "fen", "name": "source"}
_REQUIRED = ("fen", "depth", "nodes")
_OPTIONAL = ("variant", "rules", "routes", "source", "format")


@dataclass(frozen=True)
class Case:
    """A position, and what its perft should be at one depth."""

    board: Board
    depth: int
    nodes: int
    source: str = ""


def read_suite(path: str | os.PathLike[str], variant: str | Rules = "american") -> list[Case]:
    """Reads a CSV or TSV file with the columns `fen`, `depth` and `nodes`.

    `variant` is for the rows that name none.
    """
    cases, positions = read_cases_or_positions(path, Board(variant=variant).rules)
    if positions:
        raise ValueError(
            f"{os.fspath(path)}: it has positions but no counts, so it needs an engine"
        )
    return cases


def read_cases_or_positions(
    path: str | os.PathLike[str], rules: Rules
) -> tuple[list[Case], list[Board]]:
    """A suite gives cases, and a file with one FEN on each line gives positions."""
    try:
        text = _read_text(Path(path))
        if header := _find_header(text):
            if cases := list(_read_cases(*header, rules)):
                return cases, []
            raise ValueError("there is no row below the header")
        if any(FEN.fullmatch(line.strip()) for line in text.splitlines()[:_LONGEST_PREAMBLE]):
            return [], list(_read_positions(text, rules))
        raise ValueError(
            "no header row names the columns fen, depth and nodes, and no line is a FEN"
        )
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None


def _read_positions(text: str, rules: Rules) -> Iterator[Board]:
    for game in pdn.read(io.StringIO(text), rules):
        if game.errors:
            raise ValueError(game.errors[0])
        yield game.board()


def _read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise ValueError(f"a suite has at most {_LARGEST_FILE >> 20} MB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("this is a workbook: save its sheet as CSV")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _rows(text: str, delimiter: str) -> _Rows:
    """The rows that are neither empty nor comments, each with its line number."""
    lines = ("\n" if line.startswith("#") else line for line in io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        # A spreadsheet marks text with a leading apostrophe. DOS ends a file with Ctrl-Z.
        cells = [cell.strip("\x1a\ufeff\u200b").strip().removeprefix("'") for cell in row]
        if any(cells) and not cells[0].startswith("#"):
            yield reader.line_num, cells


def _column_names(cells: list[str]) -> list[str]:
    return [_SYNONYMS.get(cell.lower(), cell.lower()) for cell in cells]


def _find_header(text: str) -> tuple[list[str], _Rows] | None:
    for delimiter in ",\t;|":
        rows = _rows(text, delimiter)
        for line, cells in rows:
            names = _column_names(cells)
            if set(names) >= set(_REQUIRED):
                return names, rows
            if line > _LONGEST_PREAMBLE:
                break
    return None


def _read_cases(names: list[str], rows: _Rows, rules: Rules) -> Iterator[Case]:
    for name in _REQUIRED + _OPTIONAL:
        if names.count(name) > 1:
            raise ValueError(f"two columns give the {name}")
    for line, cells in rows:
        if _column_names(cells) == names:
            continue  # files joined end to end
        try:
            if any(cells[len(names) :]):
                raise ValueError("it has more cells than the header: put a FEN in double quotes")
            yield _read_case(dict(zip(names, cells, strict=False)), rules)
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None


def _read_case(row: dict[str, str], default: Rules) -> Case:
    check_format("suite", read_count(row.get("format") or "1"), _FORMAT)
    for name in _REQUIRED:
        if not row.get(name):
            raise ValueError(f"the {name} cell is empty")
    rules = Rules.parse(f"{row.get('variant') or default} {row.get('rules', '')}")
    if routes := row.get("routes", "").lower():
        if routes not in ("separate", "merged"):
            raise ValueError(f"routes must be separate or merged, not {quoted(routes)}")
        rules = rules.replace(merge_routes=routes == "merged")
    depth = read_count(row["depth"])
    check_integer("depth", depth, 0, MAX_DEPTH)
    board = Board(None if row["fen"].lower() == "start" else row["fen"], rules)
    return Case(board, depth, read_count(row["nodes"]), row.get("source", ""))
