"""The report of a match, in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

_TOLERATED_OVERRUN = 1.2


def summary_lines(report: dict[str, Any]) -> Iterator[str]:
    first, second = (player["name"] for player in report["players"])
    games, score = report["games"], report["score"]
    yield f"{first} against {second}: {games} games of {report['variant']}"
    yield (
        f"Wins {report['wins']}, draws {report['draws']}, losses {report['losses']}: "
        f"{score:.1%} of the points for {first}"
    )
    low, high = report["elo_interval"]
    yield (
        f"Elo difference {_elo(report['elo'], '+' if score else '-')} "
        f"(95% interval {_elo(low, '-')} to {_elo(high, '+')})"
    )
    yield from _forfeit_lines(report)
    for player in report["players"]:
        mean, given = player["mean_seconds"], player["limit"]["time"]
        yield (
            f"Time a move for {player['name']}: mean {mean:.3f} s, "
            f"longest {player['longest_seconds']:.3f} s"
            + (
                f" (well over its {given:g} s)"
                if given and mean > given * _TOLERATED_OVERRUN
                else ""
            )
        )
    if report["cut_short"]:
        yield f"Drawn at --max-plies: {report['cut_short']}"
    if report["repeated_games"]:
        yield f"Repeated games, which do not narrow the interval: {report['repeated_games']}"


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
