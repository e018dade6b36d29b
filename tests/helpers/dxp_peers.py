"""Followers on the loopback address, for the tests of DXP and of matches."""

import queue
import socket
import threading
from contextlib import contextmanager, suppress

from checkers import dxp


def messages_of(connection):
    rest = b""
    while chunk := connection.recv(4096):
        *whole, rest = (rest + chunk).split(b"\0")
        yield from (message.decode("latin-1") for message in whole)


def send(connection, *messages):
    connection.sendall("".join(f"{message}\0" for message in messages).encode("latin-1"))


def acceptance(name="Mock", code=0):
    return f"A{name:32}{code}"


@contextmanager
def following(search, variant="international", **options):
    """Gives the port of `dxp.serve`."""
    lines, stop = queue.SimpleQueue(), threading.Event()
    options |= {"port": 0, "report": lines.put, "stop": stop}
    thread = threading.Thread(target=dxp.serve, args=(search, variant), kwargs=options)
    thread.start()
    try:
        yield int(lines.get(timeout=60).rpartition(":")[2])
    finally:
        stop.set()
        thread.join()


@contextmanager
def scripted(*answers):
    """Gives a port and what is heard there. Each answer is the list of replies to one message."""
    heard = []

    def follow():
        with suppress(OSError), listener.accept()[0] as connection:
            for replies, message in zip(answers, messages_of(connection), strict=False):
                heard.append(message)
                send(connection, *replies)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        thread = threading.Thread(target=follow)
        thread.start()
        yield listener.getsockname()[1], heard
        thread.join()
