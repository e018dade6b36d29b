"""Playing a record under given rules, which makes it a game."""

from typing import Literal, cast

from checkers import Board, Move, Rules
from checkers._errors import quoted
from checkers.pdn import _rule_tags, _scores, _tags
from checkers.pdn._faults import MOST_FAULTS, Fault
from checkers.pdn._game import Game
from checkers.pdn._kit import kit_for
from checkers.pdn._moves import Played, Player, is_mirrored, mirrored
from checkers.pdn._node import Node
from checkers.pdn._record import Line, Record, Remark


class Replay:
    """Plays the main line at once, which is enough to compare rule sets. `game` does the rest.

    `refusal` says why the rules that the record names cannot be played.
    """

    def __init__(self, record: Record, rules: Rules, refusal: str | None = None) -> None:
        self.record, self.rules = record, rules
        self._errors, self._warnings = record.errors[:], record.warnings[:]
        _, self._start, plain, self._rules_tag = kit_for(rules)
        self._is_mirrored = rules.inverted and is_mirrored(record, rules)
        self._player = Player(plain, self._is_mirrored)
        self.refused: Literal["rules", "start"] | None = None
        if refusal is not None:
            self.refused = "rules"
            name = _tags.RULE_SET if _tags.RULE_SET in record.tags else "GameType"
            self._fail_at_tag(name, refusal)
        elif "FEN" in record.tags:
            self._read_start()
        self.played = self._player.play(self._start, [] if self.refused else record.main.moves)
        self.is_whole = self.refused is None and self.played.fault is None

    @property
    def reach(self) -> tuple[bool, bool, int]:
        """The greater, the better these rules fit."""
        return self.is_whole, self.refused is None, len(self.played.steps)

    def score(self) -> float | None:
        """The first mover's, as `Game.score` gives it."""
        stated = _scores.score(self.record.tags.get("Result", "*"))
        played = self.played
        if stated is None or not played.may_be_won or played.has_setup or not self.is_whole:
            return stated
        won = _scores.score_on_board(played.end())
        return stated if won is None else won

    def _read_start(self) -> None:
        fen = _tags.stated_fen(self.record.tags)
        if fen is not None and self._is_mirrored:
            fen = mirrored(fen)
        try:
            if fen is not None and fen.startswith("?"):
                self._start = self._with_either_turn(fen[1:])
            else:
                self._start = Board(fen, self.rules)
        except ValueError as error:
            self.refused = "start"
            self._fail_at_tag("FEN", str(error))

    def _with_either_turn(self, pieces: str) -> Board:
        first = self.rules.first_mover
        boards = [Board(side.name[0] + pieces, self.rules) for side in (first, first.opponent)]
        for board in boards:
            if self._player.play(board, self.record.main.moves).steps:
                return board
        self.warn(
            self.record.tag_offsets["FEN"], f"the FEN names no side to move; {first} is taken"
        )
        return boards[0]

    def _fail_at_tag(self, name: str, cause: str) -> None:
        self._errors.append(Remark(self.record.tag_offsets.get(name, 0), None, cause))

    def warn(self, offset: int, cause: str) -> None:
        self._warnings.append(Remark(offset, None, cause))

    def game(self) -> Game:
        record, played = self.record, self.played
        game = Game.__new__(Game)
        game._begin(self._start, record.tags)
        game.line, game._refused = record.line_at(record.start), self.refused
        if record.main.notes or played.has_setup:
            self._grow(game, record.main, played)
        else:
            game._bare_moves = cast("list[Move]", played.steps)
        if played.fault or played.doubts:
            self._report(record.main, played)
        if played.fault is not None or (self.refused and record.main.moves):
            game._unread = self._unread(record.main, played.fault[0] if played.fault else 0)
        if played.may_be_won:
            self._check_result()
        if self.refused != "rules":
            _rule_tags.describe_rules(game.headers, self._rules_tag)
            _scores.respell_result(game.headers, self.rules)
        has_start = "FEN" in record.tags or _tags.COUNTERS in record.tags or played.has_setup
        if self.refused is None and has_start:
            self._check_start(game._board)
            _tags.describe_start(game.headers, game._board)
        if self._errors or self._warnings:
            game.errors, game.warnings = self._faults(self._errors), self._faults(self._warnings)
        if record.earlier_warnings or record.later_errors or record.later_warnings:
            game.errors += record.later_errors
            game.warnings = [*record.earlier_warnings, *game.warnings, *record.later_warnings]
        return game

    def _check_result(self) -> None:
        result = self.record.tags.get("Result", "*")
        if (score := self.score()) != _scores.score(result):
            winner = self.rules.first_mover if score else self.rules.first_mover.opponent
            self.warn(
                self.record.tag_offsets.get("Result", self.record.start),
                f"{winner} has won on the board, and is taken as the winner, although the Result "
                f"is {quoted(result)}, with {self.rules.first_mover}'s score first",
            )

    def _check_start(self, start: Board) -> None:
        tags, offsets = self.record.tags, self.record.tag_offsets
        if _tags.stated_fen(tags) is None:
            if counters := tags.get(_tags.COUNTERS):
                cause = f"{_tags.COUNTERS} {quoted(counters)} has no FEN, and is left out"
                self.warn(offsets[_tags.COUNTERS], cause)
        elif start != self._start:
            self.warn(offsets["FEN"], "a setup before the first move replaces the FEN")

    def _faults(self, remarks: list[Remark]) -> list[Fault]:
        remarks.sort(key=lambda remark: remark.offset)
        line_at = self.record.line_at
        return [
            Fault(line_at(offset), move, cause) for offset, move, cause in remarks[:MOST_FAULTS]
        ]

    def _report(self, line: Line, played: Played, where: str = "") -> None:
        text = self.record.text
        for index, cause in played.doubts:
            self._warnings.append(Remark(line.offset_of(index, text), line.moves[index], cause))
        if played.fault is not None:
            index, cause = played.fault
            cause = where + cause
            self._errors.append(Remark(line.offset_of(index, text), line.moves[index], cause))

    def _unread(self, line: Line, index: int) -> str:
        rest = self.record.text[line.offset_of(index, self.record.text) : line.end]
        return "Not read: " + " ".join(rest.split())

    def _grow(self, parent: Node, line: Line, played: Played) -> Node:
        """Hangs a line with its notes on `parent`, and returns its last node."""
        is_main = line is self.record.main
        nodes, index = [parent], 0
        notes = [line.notes.get(0, [])]
        for number, step in enumerate(played.steps):
            taken = 1 + played.extra_texts.get(number, 0)
            following = [note for n in range(taken) for note in line.notes.get(index + n + 1, ())]
            index += taken
            if is_main and not number and isinstance(step, Board):  # it is the start
                parent._board = step
                notes[0] = notes[0] + following
                continue
            if isinstance(step, Board):
                nodes.append(Node(nodes[-1], None, step))
                nodes[-2].variations.append(nodes[-1])
            else:
                nodes.append(nodes[-1].add_variation(step))
            notes.append(following)
        if not is_main:
            opening, notes[0] = notes[0], []
            nodes[1].starting_comment = _joined([each for each in opening if isinstance(each, str)])
            notes[1] = [each for each in opening if not isinstance(each, str)] + notes[1]
        for node, own in zip(nodes, notes, strict=True):
            if own:
                self._annotate(node, own)
        return nodes[-1]

    def _annotate(self, node: Node, notes: list[str | int | Line]) -> None:
        comments: list[str] = []
        later: list[str] = []  # those that follow a variation lead in the next move
        current = comments
        for note in notes:
            if isinstance(note, int):
                node.nags.add(note)
            elif isinstance(note, str):
                current.append(note)
            elif not self._branch(node, note):
                current.append(self.record.text[note.start : note.end + 1])
            elif node.variations and _has_alternatives(node):
                current = later
        node.comment = _joined(comments)
        if later:
            node.variations[0].starting_comment = _joined(later)

    def _branch(self, node: Node, line: Line) -> bool:
        """Adds a variation. False if it has to stay text."""
        if not line.moves or len(self._errors) >= MOST_FAULTS:
            return False
        # The standard's variation replaces the last move, but some people write what follows it.
        origins = [each for each in (node.parent, node) if each is not None]
        trials = [(origin, self._player.play(origin._board, line.moves)) for origin in origins[:1]]
        if not trials[0][1].steps and len(origins) > 1:
            trials.append((node, self._player.play(node._board, line.moves)))
        origin, played = max(
            trials, key=lambda trial: (len(trial[1].steps), self._player.has_turn(trial[1], line))
        )
        if played.fault is not None and line.has_prose:
            return False
        self._report(line, played, "in a variation, ")
        if not played.steps or not origin.variations:
            return False
        last = self._grow(origin, line, played)
        if played.fault is not None:
            last.comment = _joined([last.comment, self._unread(line, played.fault[0])])
        return True


def _has_alternatives(node: Node) -> bool:
    """Whether variations are written between this node and the next."""
    siblings = node.parent.variations if node.parent else []
    return len(siblings) > 1 and siblings[0] is node


def _joined(comments: list[str]) -> str:
    return " ".join(filter(None, comments))
