"""The report of a match, in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from checkers.engine import format_score

_TOLERATED_OVERRUN = 1.2
_COUNTS = {
    "adjudicated_by_score": "Adjudicated by score",
    "adjudicated_by_database": "Adjudicated by database",
    "cut_short": "Drawn at --max-plies",
    "repeated_games": "Repeated games, which do not narrow the interval",
}


def summary_lines(report: dict[str, Any]) -> Iterator[str]:
    first, second = (player["name"] for player in report["players"])
    games, score = report["games"], report["score"]
    yield f"{first} against {second}: {games} games of {report['variant']}"
    yield (
        f"Wins {report['wins']}, draws {report['draws']}, losses {report['losses']}: "
        f"{score:.1%} of the points for {first}"
    )
    yield f"Elo difference {_elo_text(report)}"
    if report["sprt"]:
        yield _sprt_line(report["sprt"])
    yield from _forfeit_lines(report)
    for player in report["players"]:
        yield from _player_lines(player)
    for key, label in _COUNTS.items():
        if report[key]:
            yield f"{label}: {report[key]}"


def progress_text(report: dict[str, Any], *, brief: bool = False) -> str:
    tally, test = f"+{report['wins']} ={report['draws']} -{report['losses']}", report["sprt"]
    if brief:
        return f"{tally} LLR {test['llr']:+.2f}" if test else tally
    return f"{tally}, Elo {_elo_text(report)}" + (f", {_llr_text(test)}" if test else "")


def _elo_text(report: dict[str, Any]) -> str:
    low, high = report["elo_interval"]
    elo = _elo(report["elo"], "+" if report["score"] else "-")
    return f"{elo} (95% interval {_elo(low, '-')} to {_elo(high, '+')})"


def _llr_text(test: dict[str, Any]) -> str:
    return "LLR {:+.2f} (bounds {:+.2f} and {:+.2f})".format(test["llr"], *test["bounds"])


def _sprt_line(test: dict[str, Any]) -> str:
    verdict = f"{test[test['accepted']]:+g} is accepted" if test["accepted"] else "undecided"
    return f"SPRT of {test['elo0']:+g} against {test['elo1']:+g} Elo: {verdict}, {_llr_text(test)}"


def _player_lines(player: dict[str, Any]) -> Iterator[str]:
    mean, given = player["mean_seconds"], player["limit"]["time"]
    yield (
        f"Time a move for {player['name']}: mean {mean:.3f} s, "
        f"longest {player['longest_seconds']:.3f} s"
        + (f" (well over its {given:g} s)" if given and mean > given * _TOLERATED_OVERRUN else "")
    )
    figures = []
    if player["mean_depth"] is not None:
        figures.append(f"mean depth {player['mean_depth']:.1f}")
    if player["nodes"] is not None:
        figures.append(f"{player['nodes_per_second']:,} nodes a second")
    if player["median_score"] is not None:
        figures.append(f"median score {format_score(player['median_score'])}")
    if figures:
        yield f"Search of {player['name']}: {', '.join(figures)}"


def _elo(value: float | None, unbounded_sign: str) -> str:
    return f"{unbounded_sign}inf" if value is None else f"{round(value):+d}"


def _forfeit_lines(report: dict[str, Any]) -> Iterator[str]:
    if not report["forfeits"]:
        yield "Forfeits: none"
        return
    counts = []
    for index, player in enumerate(report["players"]):
        kinds = Counter(each["kind"] for each in report["forfeits"] if each["player"] == index)
        counts.append(kinds.total())
        if kinds:
            causes = ", ".join(f"{kind} {count}" for kind, count in kinds.most_common())
            yield f"Forfeits by {player['name']}: {kinds.total()} ({causes})"
    yield (
        f"Without the forfeits: wins {report['wins'] - counts[1]}, draws {report['draws']}, "
        f"losses {report['losses'] - counts[0]}"
    )
