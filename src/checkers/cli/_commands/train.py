"""Train the engine's weights for any rules, by self-play.

It ends with a match against the weights that it started from, and writes the new ones only if they
win. After Ctrl-C, the same command goes on where it stopped. It needs the numpy extra.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from checkers._os.text import printable
from checkers.cli._display import progress_bar, wrapped
from checkers.cli._options import (
    add_force_option,
    add_json_option,
    add_rules_options,
    chosen_rules,
    print_json,
)

if TYPE_CHECKING:
    from checkers.engine.training import Progress, Trained

_REPORTS = 10


def add_arguments(parser: ArgumentParser) -> None:
    add_rules_options(parser)
    parser.add_argument(
        "--minutes", type=float, default=5, metavar="N", help="with the match; 5 by default"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    parser.add_argument(
        "--weights", metavar="FILE", help="start from these; from the shipped ones by default"
    )
    parser.add_argument("--endgames", metavar="DIR", help="databases with distances, or auto")
    parser.add_argument("--threads", type=int, metavar="N", help="all cores by default")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the games")
    add_force_option(parser)
    add_json_option(parser)


def run(options: Namespace) -> int:
    # The matrices are small, and threads of NumPy's own would only hold up the games.
    for library in "OPENBLAS", "MKL":
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    from checkers._os.outputs import Output, check_outputs
    from checkers.engine.training import progress_file, train

    rules, reported = chosen_rules(options), 0
    check_outputs(Output("--output", options.output), inputs=[options.weights], force=options.force)
    if (saved := progress_file(options.output)).exists():
        print(f"Going on from {printable(saved)}", file=sys.stderr)
    with progress_bar(f"Training {rules}") as show_share:

        def on_progress(progress: "Progress") -> None:
            nonlocal reported
            show_share(progress.share)
            if int(progress.share * _REPORTS) > reported:
                reported = int(progress.share * _REPORTS)
                doing = ", playing the match" * progress.is_playing_match
                line = f"{progress.share:4.0%}  {progress.positions:,} positions{doing}"
                print(line, file=sys.stderr)

        try:
            trained = train(
                rules,
                options.minutes,
                options.output,
                weights=options.weights,
                endgames=options.endgames,
                threads=options.threads,
                seed=options.seed,
                on_progress=on_progress,
            )
        except KeyboardInterrupt:
            raise KeyboardInterrupt("the same command goes on from here") from None
    if options.json:
        facts = {"file": str(options.output), "variant": str(rules), **trained._asdict()}
        print_json({**facts, "trial": trained.trial._asdict()})
    else:
        _conclude(trained, printable(options.output))
    return 0


def _conclude(trained: "Trained", output: str) -> None:
    trial = trained.trial
    print(
        f"Against the starting weights: +{trial.wins} ={trial.draws} -{trial.losses}, "
        f"Elo {trial.elo:+.0f} ({trial.lowest_elo:+.0f} to {trial.highest_elo:+.0f})"
    )
    if trained.improved:
        print(wrapped(f"Wrote the new weights to {output}. Play with them by --weights."))
    else:
        print(
            wrapped(
                f"That shows no gain, so {output} holds the starting weights. To train on, run the "
                "command again with more --minutes, and --force."
            )
        )
