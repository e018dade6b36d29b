"""Hub, the protocol of Scan: drive an engine with `Client`, or be one with `serve`."""

from checkers.hub._client import Client
from checkers.hub._connection import HubError
from checkers.hub._function import serve

__all__ = ["Client", "HubError", "serve"]
