"""Running the games of a match side by side."""

import queue
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from checkers.match.openings import Opening
from checkers.match.referee import Played, Referee, Terms

_POLL_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits


@contextmanager
def running_match(
    terms: Terms, openings: Sequence[Opening], games: int, jobs: int
) -> Iterator[Iterator[Played]]:
    """Gives the games as they end. A player that cannot start at all is an error, not a forfeit."""
    referees = [Referee(terms) for _ in range(min(jobs, games))]
    numbers, taking = iter(range(1, games + 1)), threading.Lock()
    # First None, when every player has started; then the games. An error may come at any time.
    ended: queue.SimpleQueue[Played | BaseException | None] = queue.SimpleQueue()
    over = threading.Event()
    # No clock runs while another table's players are still loading.
    seated = threading.Barrier(len(referees), action=lambda: ended.put(None))

    def next_number() -> int | None:
        with taking:
            return None if over.is_set() else next(numbers, None)

    def work(referee: Referee) -> None:
        try:
            _seat(referee, terms)
            seated.wait()
            for number in iter(next_number, None):
                ended.put(referee.play(number, openings[(number - 1) // 2 % len(openings)]))
        except BaseException as error:
            ended.put(error)
        finally:
            referee.close()

    try:
        for referee in referees:
            threading.Thread(target=work, args=(referee,), daemon=True).start()
        _next_event(ended)
        yield filter(None, (_next_event(ended) for _ in range(games)))
    finally:
        over.set()
        seated.abort()
        closers = [threading.Thread(target=referee.close) for referee in referees]
        for closer in closers:
            closer.start()
        for closer in closers:
            closer.join()


def _next_event(events: "queue.SimpleQueue[Played | BaseException | None]") -> Played | None:
    while True:
        with suppress(queue.Empty):
            event = events.get(timeout=_POLL_SECONDS)
            if isinstance(event, BaseException):
                raise event
            return event


def _seat(referee: Referee, terms: Terms) -> None:
    for index, player in enumerate(terms.players):
        try:
            referee.start(index)
        except (OSError, ValueError) as error:
            raise ValueError(f"the player {player.name!r} did not start: {error}") from None
