"""Be an engine for a GUI or a bot: speak Hub on standard input and output.

The variant is International unless --variant or the Hub parameter `variant` names another.
"""

from argparse import ArgumentParser, Namespace

from checkers.cli._options import add_rules_options, chosen_rules


def add_arguments(parser: ArgumentParser) -> None:
    add_rules_options(parser, default="international")
    parser.add_argument(
        "--hash", type=int, default=64, metavar="MB", help="the size of the hash table (64)"
    )


def run(options: Namespace) -> int:
    from checkers.hub._engine import EngineBackend
    from checkers.hub._server import run_server

    run_server(EngineBackend(options.hash), chosen_rules(options))
    return 0
