"""`checkers match`, from its options to its report."""

import dataclasses
import logging
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from checkers import Rules
from checkers._errors import check_integer
from checkers._util.machine import usable_cores
from checkers._util.processes import exit_on_termination
from checkers.cli._display import console
from checkers.cli._options import chosen_rules, names_rules, print_json
from checkers.match.openings import Opening, ballot_openings, file_openings, random_openings
from checkers.match.players import Limit, Player, read_limit, read_player, read_seconds
from checkers.match.record import append_game, open_record, termination
from checkers.match.referee import Terms
from checkers.match.schedule import running_match
from checkers.match.standings import Standings
from checkers.match.summary import summary_lines

_DEFAULT_LIMIT = Limit(time=0.1)
_RANDOM_GAMES, _RANDOM_PLIES = 100, 4
_MOST_DEFAULT_JOBS = 8
_RANGES = {
    "games": (2, 1_000_000),
    "opening_plies": (0, 200),
    "max_plies": (1, 10_000),
    "jobs": (1, 256),
}


def run_match(options: Namespace) -> None:
    _check_numbers(options)
    players = _players(options)
    openings, games = _openings(options)
    grace = read_seconds("grace", options.grace, lowest=0)
    terms = Terms(players, openings[0].board.rules, grace, options.max_plies)
    jobs = options.jobs or min(usable_cores(), _MOST_DEFAULT_JOBS)
    if jobs > usable_cores() and any(player.limit.time for player in players):
        print(f"checkers: {jobs} games will share {usable_cores()} cores", file=sys.stderr)
    standings = Standings(terms)
    try:
        with (
            exit_on_termination(),
            _logging_to(options.log),
            running_match(terms, openings, games, jobs) as results,
            open_record(Path(options.pdn)) as file,
            _progress(games) as show,
        ):
            for game in results:
                append_game(file, game, terms)
                standings.add(game)
                if game.forfeit:
                    loser = players[game.forfeit.player].name
                    print(f"game {game.number}: {loser} as {termination(game)}", file=sys.stderr)
                show(standings)
    finally:
        if standings.games:
            _report(standings, options)


def _check_numbers(options: Namespace) -> None:
    for name, (lowest, highest) in _RANGES.items():
        if (value := getattr(options, name)) is not None:
            check_integer(f"--{name.replace('_', '-')}", value, lowest, highest)
    if options.games and options.games % 2:
        raise ValueError("--games must be even: each opening is played with both colours")


def _players(options: Namespace) -> tuple[Player, Player]:
    limit = read_limit(options.time, options.depth, options.nodes)
    limit = _DEFAULT_LIMIT if limit == Limit() else limit
    first = read_player(options.first, options.first_settings, limit)
    second = read_player(options.second, options.second_settings, limit)
    if first.name == second.name:
        first = dataclasses.replace(first, name=f"{first.name} (1)")
        second = dataclasses.replace(second, name=f"{second.name} (2)")
    return first, second


def _openings(options: Namespace) -> tuple[list[Opening], int]:
    """The openings and the number of games."""
    rules, plies = chosen_rules(options), options.opening_plies
    if options.openings is not None:
        named = rules if names_rules(options) else None
        openings = file_openings(Path(options.openings), named, plies)
    elif rules == Rules() and plies is None:
        openings = ballot_openings(options.seed)
    else:
        games = options.games or _RANDOM_GAMES
        plies = _RANDOM_PLIES if plies is None else plies
        return random_openings(rules, games // 2, plies, options.seed), games
    return openings, options.games or 2 * len(openings)


def _report(standings: Standings, options: Namespace) -> None:
    if options.json:
        print_json({**standings.report(), "pdn": options.pdn})
    else:
        print(*summary_lines(standings.report()), f"The games are in {options.pdn}", sep="\n")


@contextmanager
def _logging_to(path: str | None) -> Iterator[None]:
    if path is None:
        yield
        return
    logger, handler = logging.getLogger("checkers.hub"), logging.FileHandler(path, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger.setLevel(logging.DEBUG)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        handler.close()


@contextmanager
def _progress(games: int) -> Iterator[Callable[[Standings], None]]:
    """It shows on a terminal only, and redraws seldom, to leave the cores to the players."""
    from rich import progress

    with progress.Progress(
        progress.MofNCompleteColumn(),
        progress.BarColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
        console=console(stderr=True),
        disable=not sys.stderr.isatty(),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=1,
        speed_estimate_period=3600,
    ) as bar:
        task = bar.add_task("+0 =0 -0", total=games)
        yield lambda now: bar.update(task, completed=now.games, description=now.tally, refresh=True)
