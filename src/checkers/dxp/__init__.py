"""DXP, the protocol by which draughts programs play over TCP: `Client` asks, `serve` follows."""

from checkers.dxp._client import Client
from checkers.dxp._follower import serve
from checkers.dxp._link import DxpError

__all__ = ["Client", "DxpError", "serve"]
