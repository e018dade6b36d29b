"""Matches that measure one player against another. The manual is docs/match.md."""

from checkers.match._adjudication import Adjudication
from checkers.match._play import play
from checkers.match._players import Player
from checkers.match._report import Report
from checkers.match._sprt import Sprt

__all__ = ["Adjudication", "Player", "Report", "Sprt", "play"]
