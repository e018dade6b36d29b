"""Draw a position, on the terminal or as SVG."""

from argparse import ArgumentParser, Namespace

from checkers import Color
from checkers.cli._display import board_text, console, status_line
from checkers.cli._options import add_json_option, add_position_options, chosen_board, print_json


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)
    parser.add_argument(
        "--bottom",
        type=str.lower,
        choices=("black", "white"),
        help="the side at the bottom; by default the one that moves first",
    )
    parser.add_argument("--svg", metavar="FILE", help="write a diagram; - for standard output")
    parser.add_argument("--size", type=int, metavar="PIXELS", help="the width of the SVG diagram")
    add_json_option(parser)


def run(options: Namespace) -> int:
    board = chosen_board(options)
    bottom = options.bottom and Color[options.bottom.upper()]
    if options.svg is None and options.size is not None:
        raise ValueError("--size needs --svg FILE")
    if options.svg == "-" and options.json:
        raise ValueError("--svg - and --json both need standard output: give --svg a file")
    if options.svg is not None:
        from checkers import svg
        from checkers._util import files

        diagram = svg.board(board, bottom=bottom, size=options.size)
        if options.svg == "-":
            print(diagram)
            return 0
        files.write(options.svg, diagram + "\n")
    if options.json:
        print_json(
            {
                "variant": str(board.rules),
                "fen": board.fen(),
                "turn": board.turn.name.lower(),
                "result": board.result(),
                "diagram": str(board),
            }
        )
        return 0
    screen = console()
    screen.print(board_text(board, screen, bottom))
    print(board.fen(), status_line(board), sep="\n")
    return 0
