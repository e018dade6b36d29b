"""A game in progress, as the terminal and the web page both play it."""

from checkers._session.engines import Engines
from checkers._session.game import Game
from checkers._session.session import Session, checked_level
from checkers._session.storage import Storage

__all__ = ["Engines", "Game", "Session", "Storage", "checked_level"]
