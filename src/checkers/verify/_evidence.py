"""Asking an engine, and keeping what it got wrong and what it got right."""

import re
from collections.abc import Iterable
from contextlib import suppress

from checkers._core import Board, Move
from checkers._errors import PositionTooComplexError
from checkers.verify._compare import Answer, Wrong
from checkers.verify._engines import Engine
from checkers.verify._faults import Sighting
from checkers.verify._hops import Traits
from checkers.verify._illegal import may_mislead
from checkers.verify._inspection import Inspection
from checkers.verify._recount import recount, recount_symptom
from checkers.verify._run import EngineError, RunawayError
from checkers.verify._symptoms import Kind, Level, Symptom

UNEXPLAINED = Kind("the moves differ from the legal ones", Level.CHOICE)
_MOST_RUNAWAYS = 3
_MOST_KEPT = 5000  # answers; after that, only new symptoms are kept
_POSITION_IN_MESSAGE = re.compile(r" for [BW]:W[^:\s]*:B[^:\s]*")


class Evidence:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.sightings: list[Sighting] = []
        self.answers: dict[str, Answer] = {}  # at depth 1, by FEN
        self.failures: dict[tuple[str, int], EngineError] = {}  # by FEN and depth
        self._right: list[Board] = []
        self._inspected: list[tuple[Board, bool, list[Traits]]] = []  # is it guessed; its hops
        self._seen: set[Symptom] = set()
        self._failure_kinds: dict[str, Kind] = {}
        self._runaways = 0

    @property
    def gave_up(self) -> bool:
        return self._runaways >= _MOST_RUNAWAYS

    def observe(self, board: Board) -> None:
        """Whether the engine lists this position's moves rightly."""
        if board.fen() in self.answers:
            return
        symptoms, inspection = self._inspect(board, 1)
        if len(self.answers) >= _MOST_KEPT:
            symptoms = [each for each in symptoms if each._replace(move="") not in self._seen]
            if not symptoms:
                return
        self._seen.update(each._replace(move="") for each in symptoms)
        self.sightings += (Sighting(board, 1, each) for each in symptoms)
        if answer := self.ask(board, 1):
            self.answers[answer.fen] = answer
        if inspection:
            self._inspected.append((board, inspection.is_guessed, list(inspection.found_hops())))
        elif answer and not symptoms:
            self._right.append(board)

    def observe_move(self, board: Board, depth: int, move: Move) -> None:
        """For an engine that counts: whether it plays this move rightly."""
        with suppress(EngineError):
            if wrong := self.recount(board, depth, move):
                symptom = recount_symptom(self.engine, board, depth, wrong)
                self.sightings.append(Sighting(board, depth, symptom))
        self.sightings += (Sighting(board, depth, each) for each in self._failure(board, depth))

    def observe_failure(self, board: Board, depth: int, error: EngineError) -> None:
        self._note(board, depth, error)
        self.sightings += (Sighting(board, depth, each) for each in self._failure(board, depth))

    def ask(self, board: Board, depth: int) -> Answer | None:
        """A failure is noted, and not repeated."""
        if (board.fen(), depth) in self.failures:
            return None
        if self.gave_up:
            return self.engine.answers.get((board.fen(), depth))
        try:
            return self.engine.ask(board, depth)
        except EngineError as error:
            self._note(board, depth, error)
            return None

    def recount(self, board: Board, depth: int, move: Move) -> Wrong | None:
        with suppress(EngineError):
            if self.ask(board, depth):
                return recount(self.engine, board, depth, move)
        return None

    def symptoms(self, board: Board, depth: int) -> list[Symptom]:
        """Of listing moves or, at any depth, of failing to answer."""
        return self._inspect(board, depth)[0]

    def credible(self) -> tuple[list[Sighting], set[Traits]]:
        """The symptoms, and the hops that were found, less those that another fault may fake."""
        definite = (each.symptom for each in self.sightings if not each.symptom.vague)
        misleading = {symptom.kinds[0] for symptom in definite if symptom.kinds[0].misleads}
        if any(len(m.squares) > 2 for answer in self.answers.values() for m in answer.moves):
            misleading.clear()  # it writes whole paths, so nothing was guessed

        def holds(board: Board, guessed: bool) -> bool:
            return not guessed or not any(may_mislead(kind, board) for kind in misleading)

        sightings = [
            each
            for each in self.sightings
            if each.symptom.kinds != (UNEXPLAINED,) and holds(each.board, each.symptom.guessed)
        ] or self.sightings
        found = {hop for b, guessed, hops in self._inspected if holds(b, guessed) for hop in hops}
        if any(each.symptom.hops for each in sightings):
            found.update(hop for board in self._right for hop in self._right_hops(board))
        return sightings, found

    def _right_hops(self, board: Board) -> Iterable[Traits]:
        with suppress(PositionTooComplexError):
            return Inspection(board, self.answers[board.fen()].moves).found_hops()
        return ()

    def _inspect(self, board: Board, depth: int) -> tuple[list[Symptom], Inspection | None]:
        if (answer := self.ask(board, depth)) is None:
            return self._failure(board, depth), None
        if depth > 1 or not answer.against(Board(answer.fen, board.rules)):
            return [], None
        unexplained = [Symptom((UNEXPLAINED,), "", vague=True)]
        with suppress(PositionTooComplexError):
            inspection = Inspection(board, answer.moves)
            return list(inspection.symptoms()) or unexplained, inspection
        return unexplained, None

    def _note(self, board: Board, depth: int, error: EngineError) -> None:
        self.failures[board.fen(), depth] = error
        self._runaways += isinstance(error, RunawayError)

    def _failure(self, board: Board, depth: int) -> list[Symptom]:
        if (error := self.failures.get((board.fen(), depth))) is None:
            return []
        kind = failure_kind(error)
        alike = re.sub(r"(?<!line )-?\b[0-9]+", "", kind.words)
        return [Symptom((self._failure_kinds.setdefault(alike, kind),), "")]


def failure_kind(error: EngineError) -> Kind:
    """The message without the position and the command."""
    first, *rest = str(error).splitlines()
    last_words = f": {rest[-1].strip()}" if rest[1:] and not isinstance(error, RunawayError) else ""
    return Kind(_POSITION_IN_MESSAGE.sub("", first) + last_words, Level.STEP)
