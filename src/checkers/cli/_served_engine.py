"""The options of the engine that `hub` and `dxp` serve."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from checkers.cli._options import add_rules_options

if TYPE_CHECKING:
    from checkers.hub._engine import EngineBackend


def add_engine_options(parser: ArgumentParser) -> None:
    add_rules_options(parser, default="international")
    add = parser.add_argument
    add("--hash", type=int, default=64, metavar="MB", help="the size of the hash table (64)")
    add("--threads", type=int, default=1, metavar="N", help="threads that search together (1)")
    add("--endgames", default="auto", metavar="DIR", help="the databases, or none (your own)")
    add("--book", default="none", metavar="FILE", help="an opening book (none)")
    add("--level", type=int, default=0, metavar="N", help="a skill from 1 to 6 (0: full strength)")


def chosen_engine(options: Namespace) -> "EngineBackend":
    from checkers.hub._engine import EngineBackend, EngineParams

    return EngineBackend(
        EngineParams(options.hash, options.threads, options.endgames, options.book, options.level)
    )
