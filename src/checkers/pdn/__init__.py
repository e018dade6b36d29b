"""Reading and writing games in Portable Draughts Notation."""

from checkers.pdn._comments import Eval
from checkers.pdn._faults import Fault, PdnError, VariantWarning
from checkers.pdn._game import Game
from checkers.pdn._node import Node
from checkers.pdn._reader import read, read_headers

__all__ = ["Eval", "Fault", "Game", "Node", "PdnError", "VariantWarning", "read", "read_headers"]
