"""Putting the tokens of one game in their places."""

import re
from collections.abc import Callable, Iterator, Mapping

from checkers._errors import quoted
from checkers.pdn import _scores, _tags
from checkers.pdn._escapes import read_comment, read_value
from checkers.pdn._faults import DEEPEST_VARIATION, MOST_FAULTS
from checkers.pdn._record import Line, Record, Remark
from checkers.pdn._tokens import (
    LOOKAHEAD,
    LOOSE_TAG,
    MOVE_LIKE,
    NEXT_TAG,
    STRENGTHS,
    TO_ASCII,
    UNKNOWN_MOVES,
)

_FORCED = 7
_DEEPEST_INDENT = 80
_TAGS = ("tag", "loose_tag", "bare_tag")
_MOVETEXT = ("run", "move", "number", "setup")
_TITLE_STARTS = ("word", "dash", "open", "close", "strength")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_Token = re.Match[str]


class TooDeepError(Exception):
    """The rest of the game must be skipped."""


class GameParser:
    """Each kind of token has the method of its name, which takes the token, its text and offset."""

    def __init__(self, line: int, after_prose: bool) -> None:
        self.record = Record(line)
        self.begun = False  # by a tag or a move
        self._line = self.record.main
        self._outer: list[Line] = []
        self._in_movetext = self._numbered = self._ended = False
        self._result: tuple[str, int] | None = None
        self._dashes, self._dashes_after = 0, -1
        self._after_prose = after_prose
        self._opens_with_move = False  # well formed, and before any stray text
        self._strays = 0
        self._after_stray = False
        self._bare_numbers: list[tuple[str, int]] = []  # until the next token tells what they are

    def is_title(self, kind: str, token: _Token) -> bool:
        """Whether the token starts a line of text that belongs to no game."""
        if self.begun:
            return False
        if kind == "bare_tag":
            return _loose_tag(token[kind])[0] not in _tags.COMMON
        return kind in _TITLE_STARTS

    def is_over_at(self, kind: str, token: _Token) -> bool:
        """Whether the token belongs to the next game."""
        if self._ended and (kind in _MOVETEXT or "\n" in _gap_before(kind, token)):
            return True
        if kind == "position":
            is_taken = self._in_movetext or "FEN" in self.record.tags
            return is_taken and not self._outer and _starts_line(kind, token)
        if kind not in _TAGS:
            is_alone = self.record.is_position and not self._in_movetext
            return is_alone and kind in _TITLE_STARTS and _starts_line(kind, token)
        name = _tag_name(kind, token)
        if self._in_movetext:
            return kind != "bare_tag" or name in _tags.COMMON
        tags = self.record.tags
        if self.record.is_position or name not in tags:
            return self.record.is_position
        if name == "FEN" or _BLANK_LINE.search(_gap_before(kind, token)):
            return True
        # One repeated tag is a slip. A row of tags that starts over is the next game.
        return name == next(iter(tags)) and any(each in tags for each in _names_after(token))

    def cut_off(self, kind: str, token: _Token, offset: int) -> None:
        """Called with the token at which the game is over."""
        if self._ended or self.record.is_position or _BLANK_LINE.search(_gap_before(kind, token)):
            return
        tags = self.record.tags
        if self._in_movetext:
            if not _starts_line(kind, token):
                self.warn(offset, "a tag among the moves is taken as the start of another game")
        elif kind in _TAGS and not ("FEN" in tags and _tag_name(kind, token) == next(iter(tags))):
            self.warn(offset, "the tags start over before any move, and are taken as another game")

    def take(self, kind: str, token: _Token, offset: int) -> None:
        if not self.begun and (kind in _MOVETEXT or kind in _TAGS or kind == "position"):
            self.begun, self.record.start = True, offset
        text = token[kind]
        if self._bare_numbers and not _is_bare_number(text):
            self._settle_bare_numbers(kind in ("run", "move") and "." not in text.split()[0])
        strays = self._strays
        _HANDLERS[kind](self, token, text, offset)
        self._after_stray = self._strays > strays

    def finish(self, text: str) -> Record | None:
        """None if the text was no game after all."""
        if self._bare_numbers:
            self._settle_bare_numbers(before_move=False)
        record, main = self.record, self.record.main
        record.text, main.end = text, len(text)
        if self._outer:
            opened = [*self._outer, self._line][1]
            self.fail(opened.start, "this variation is never closed")
            opened.end = len(text)
        if not record.tags and not self._is_bare_game():
            return None
        _tags.translate(record.tags)
        stated = record.tags.get("Result", "")
        if not self._ended and main.moves and main.moves[-1] == stated.replace(" ", ""):
            main.moves.pop()  # a score such as 4-6
            if late := main.notes.pop(len(main.moves) + 1, None):
                main.notes.setdefault(len(main.moves), []).extend(late)
        if stated:
            record.tags["Result"] = stated = _scores.proper_result(stated)
        if self._result is not None:
            result, offset = self._result
            if stated.strip() in ("", "*", "?"):
                record.tags["Result"] = result
            elif result != stated and _scores.score(result) != _scores.score(stated):
                self.warn(offset, f"the game ends in {result}, but its Result is {quoted(stated)}")
        return record

    def _is_bare_game(self) -> bool:
        """Other text has things such as 12-25 and 10:30 in it too."""
        mostly_moves = len(self.record.main.moves) > self._strays and not self._after_prose
        return self._opens_with_move and (self._numbered or mostly_moves)

    def fail(self, offset: int, cause: str) -> None:
        self.record.errors.append(Remark(offset, None, cause))

    def warn(self, offset: int, cause: str) -> None:
        if len(self.record.warnings) < MOST_FAULTS:
            self.record.warnings.append(Remark(offset, None, cause))

    def _add_tag(self, name: str, value: str, offset: int) -> None:
        name, tags = _tags.proper_name(name), self.record.tags
        if name not in tags:
            tags[name], self.record.tag_offsets[name] = read_value(value), offset
        elif tags[name] != read_value(value):
            self.warn(offset, f"a second {name} tag, {quoted(value)}, is left out")

    def _tag(self, token: _Token, text: str, offset: int) -> None:
        self._add_tag(token["name"], token["value"], offset)

    def _loose_tag(self, token: _Token, text: str, offset: int) -> None:
        name, value = _loose_tag(text)
        self.warn(offset, f"a malformed tag is read as {name} {quoted(value)}")
        self._add_tag(name, value, offset)

    def _bare_tag(self, token: _Token, text: str, offset: int) -> None:
        if not self._in_movetext:
            self._loose_tag(token, text, offset)
        else:
            self._stray(text, offset)

    def _position(self, token: _Token, text: str, offset: int) -> None:
        record = self.record
        if self._in_movetext or self._outer or "FEN" in record.tags:
            self._stray(text, offset)
            return
        record.is_position = not record.tags
        self._add_tag("FEN", token["fen"].rstrip(", "), offset)

    def _run(self, token: _Token, text: str, offset: int) -> None:
        line, words = self._line, text.split()
        moves = [word for word in words if word[-1] != "."]
        self._before_move(offset)
        if len(moves) < len(words):
            self._numbered = True
            self._count_run(words, len(words) - len(moves), text, offset)
        skipped = text.index(moves[0], len(words[0])) if words[0][-1] == "." else 0
        line.runs.append((len(line.moves), offset + skipped))
        line.moves += moves

    def _count_run(self, words: list[str], numbers: int, text: str, offset: int) -> None:
        moves, at = len(self._line.moves), 0
        for index, word in enumerate(words):
            if word[-1] != ".":
                moves += 1
                continue
            number, at = int(word[:-1]), text.index(word, at)
            self._count(number, moves, offset + at)
            numbers -= 1
            last = index + 3 * numbers  # where the last number stands if each has two moves
            if last < len(words) and words[last] == f"{number + numbers}.":
                self._line.number = number + numbers, moves + 2 * numbers
                return

    def _move(self, token: _Token, text: str, offset: int) -> None:
        self._before_move(offset)
        self._line.add_move("".join(text.split()).lower().translate(TO_ASCII), offset)
        if token["forced"]:
            self._line.add_note(_FORCED)

    def _before_move(self, offset: int) -> None:
        self._in_movetext = True
        self._opens_with_move |= not self._strays
        if self._dashes > 1 and self._dashes_after == len(self._line.moves):
            self._line.add_move(UNKNOWN_MOVES, offset)
        self._dashes = 0

    def _setup(self, token: _Token, text: str, offset: int) -> None:
        self._dashes, self._line.number = 0, None
        self._before_move(offset)
        self._line.add_move(text, offset)

    def _number(self, token: _Token, text: str, offset: int) -> None:
        self._in_movetext = self._numbered = True
        self._count(int(text.rstrip(" .\u2026")), len(self._line.moves), offset)

    def _count(self, number: int, moves: int, offset: int) -> None:
        """Takes a move number that stands after so many moves of its line."""
        last, self._line.number = self._line.number, (number, moves)
        if last is None or self._dashes:
            return
        previous, between = last[0], moves - last[1]
        if number - previous > (between + 1) // 2 or (number != previous and not between):
            self.warn(offset, f"move number {number} follows {previous}: moves may be missing")

    def _settle_bare_numbers(self, before_move: bool) -> None:
        """One may be a move number without its dot. More are moves that lack their signs."""
        line, numbers, self._bare_numbers = self._line, self._bare_numbers, []
        text, offset = numbers[0]
        if len(numbers) == 1:
            previous, moves = line.number or (1, 0)
            is_due = 0 <= int(text) - previous <= (len(line.moves) - moves + 1) // 2
            if before_move and (is_due or not (line.moves or line.number)):
                line.number = int(text), len(line.moves)
            else:
                self._stray(text, offset)
            return
        self._in_movetext = line.has_prose = True
        if len(numbers) % 2 or not self._numbered:
            line.add_move(" ".join(text for text, _ in numbers), offset)
            return
        for (origin, offset), (target, _) in zip(numbers[::2], numbers[1::2], strict=True):
            line.add_move(f"{origin}-{target}", offset)
            self.warn(offset, f"{origin} {target} has no sign, and is taken for a move")

    def _dash(self, token: _Token, text: str, offset: int) -> None:
        """One dash fills an empty slot. Two stand for moves that nobody wrote down."""
        if self._numbered and len(text) <= len("--") and not self._line.has_prose:
            self._dashes, self._dashes_after = self._dashes + 1, len(self._line.moves)

    def _result_token(self, token: _Token, text: str, offset: int) -> None:
        if self._outer:
            self._line.add_note(text)
        elif self._result is None:
            self._result = _scores.proper_result(text), offset
            self.record.ends_in_result = True
            self._in_movetext = self._ended = True
        elif _scores.proper_result(text) != self._result[0]:
            self.warn(offset, f"a second result, {text}, is left out")

    def _star(self, token: _Token, text: str, offset: int) -> None:
        if self._outer:
            self._line.add_note(_FORCED)
        else:
            self._in_movetext = self._ended = True

    def _comment(self, token: _Token, text: str, offset: int) -> None:
        if not text.endswith("}"):
            self.fail(offset, "this comment is never closed")
            self._in_movetext = True
        self._line.add_note(read_comment(text[1:].removesuffix("}")))

    def _remark(self, token: _Token, text: str, offset: int) -> None:
        self._line.add_note(text[1:].strip())

    def _strength(self, token: _Token, text: str, offset: int) -> None:
        self._line.add_note(STRENGTHS.get(text.strip("()"), text))

    def _nag(self, token: _Token, text: str, offset: int) -> None:
        self._line.add_note(int(text[1:]))

    def _open(self, token: _Token, text: str, offset: int) -> None:
        if len(self._outer) == DEEPEST_VARIATION:
            self.fail(offset, f"variations are nested more than {DEEPEST_VARIATION} deep")
            self._outer.clear()
            raise TooDeepError
        self._outer.append(self._line)
        self._line = Line(offset)

    def _close(self, token: _Token, text: str, offset: int) -> None:
        if not self._outer:
            self._stray(text, offset)
            return
        variation, self._line = self._line, self._outer.pop()
        variation.end = offset
        self._line.add_note(variation)

    def _word(self, token: _Token, text: str, offset: int) -> None:
        in_prose = self._ended or self._after_stray
        if text.isascii() and text.isdigit() and not in_prose:
            if len(text) == len("3228") and self._numbered:
                self._before_move(offset)
                self._line.add_move(text, offset)
                return
            if _is_bare_number(text):
                self._bare_numbers.append((text, offset))
                return
        if MOVE_LIKE.search(text) and not in_prose:
            self._in_movetext = self._line.has_prose = True
            self._line.add_move(text, offset)
        else:
            self._stray(text, offset)

    def _stray(self, text: str, offset: int) -> None:
        self._strays += 1
        self._line.has_prose = True
        self._line.add_note(text)
        if not self._outer and not self._after_stray:
            self.warn(offset, f"stray text, from {quoted(text)} on, is kept as a comment")

    def _ignored(self, token: _Token, text: str, offset: int) -> None:
        pass


_HANDLERS: Mapping[str, Callable[[GameParser, _Token, str, int], None]] = {
    kind: getattr(GameParser, f"_{kind}")
    for kind in (
        *_TAGS,
        *_MOVETEXT,
        *("dash", "star", "comment", "remark", "strength", "nag", "open", "close", "word"),
        *("position", "ignored"),
    )
} | {"result": GameParser._result_token}


def _gap_before(kind: str, token: _Token) -> str:
    return token.string[token.start() : token.start(kind)]


def _tag_name(kind: str, token: _Token) -> str:
    return token["name"] or _loose_tag(token[kind])[0]


def _starts_line(kind: str, token: _Token) -> bool:
    start = token.start(kind)
    before = token.string[max(start - _DEEPEST_INDENT, 0) : start]
    return not before.rpartition("\n")[2].strip(" \t\ufeff\x1a")


def _names_after(token: _Token) -> Iterator[str]:
    """Of the tags that follow with no blank line between."""
    text, end = token.string, token.end()
    while tag := NEXT_TAG.match(text, end, token.end() + LOOKAHEAD):
        yield tag[1]
        end = tag.end()


def _is_bare_number(text: str) -> bool:
    return len(text) < len("3228") and text.isascii() and text.isdigit()


def _loose_tag(text: str) -> tuple[str, str]:
    parts = LOOSE_TAG.match(text)
    assert parts is not None
    value = parts[3].strip().removesuffix("]").strip()
    if parts[1] is None:
        return _tags.proper_name(parts[2]), value.strip("'")
    closed = value.endswith(('"', "\u201c", "\u201d"))
    return _tags.proper_name(parts[1].rstrip(" \t=:")), value[:-1] if closed else value
