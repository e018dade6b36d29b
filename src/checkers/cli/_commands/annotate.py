"""Write games back with scores, marks for mistakes and the better lines.

Your own comments, marks and variations are kept. A summary for each player follows.
"""

from argparse import ArgumentParser, Namespace

from checkers.cli._games import add_files_options
from checkers.cli._options import add_json_option, add_rules_options


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_files_options(parser)
    add("-o", "--output", metavar="FILE", help="may end in .gz or .bz2; standard output by default")
    add("--svg", metavar="FILE", help="draw the course of each game")
    add("--game", type=int, metavar="N", help="take only this game of each file, counting from 1")
    add("--time", type=float, metavar="SECONDS", help="for each position; 0.1 by default")
    add("--depth", type=int, metavar="PLIES", help="search each position to this depth")
    add("--nodes", type=int, metavar="N", help="search this many nodes for each position")
    add("--threads", type=int, default=1, metavar="N", help="for the search; 1 by default")
    add_rules_options(parser, default=None)
    add_json_option(parser)


def run(options: Namespace) -> int:
    from checkers.cli._annotate import annotate_files

    return annotate_files(options)
