"""Diagrams, read back as XML."""

import json
from xml.etree import ElementTree

import pytest

from checkers import VARIANTS, Board, Color, IllegalMoveError, svg

NAMESPACE = "{http://www.w3.org/2000/svg}"
FORK = "B:W14,15,K22,23:B10,K1"


def labels(diagram):
    texts = ElementTree.fromstring(diagram).iter(f"{NAMESPACE}text")
    return {text.text: cell(text.get("x"), text.get("y")) for text in texts}


def cell(x, y):
    """The column and the row, from the top left."""
    return int(float(x) - 18) // 60, int(float(y) - 18) // 60


def drawn(diagram):
    """The classes of what stands on each square, by the label of that square."""
    names, found = {place: name for name, place in labels(diagram).items()}, {}
    for element in ElementTree.fromstring(diagram).iterfind(".//*[@transform]"):
        place = cell(*element.get("transform").removeprefix("translate(")[:-1].split(","))
        found.setdefault(names[place], []).append(element.get("class"))
    return found


def route(diagram):
    names = {place: name for name, place in labels(diagram).items()}
    line = ElementTree.fromstring(diagram).find(f".//{NAMESPACE}polyline")
    if line is None:
        return None
    tip = ElementTree.fromstring(diagram).find(f".//{NAMESPACE}polygon").get("points").split()[0]
    return [names[cell(*point.split(","))] for point in [*line.get("points").split()[:-1], tip]]


@pytest.mark.parametrize("bottom", Color)
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_piece_stands_on_its_square(variant, bottom):
    board = Board(variant=variant)
    diagram, name = svg.board(board, bottom=bottom), board.rules.square_name
    pieces = board.piece_map()
    assert drawn(diagram) == {
        name(square): [f"{piece.color.name.lower()} man"] for square, piece in pieces.items()
    }
    places = labels(diagram)
    assert len(set(places.values())) == board.rules.squares
    for square, piece in pieces.items():
        assert (places[name(square)][1] >= board.rules.size / 2) == (piece.color is bottom)


@pytest.mark.parametrize(
    ("variant", "square", "place"),
    [
        ("american", "1", (6, 7)),
        ("international", "46", (0, 9)),
        ("italian", "1", (0, 0)),
        ("spanish", "1", (7, 7)),
        ("russian", "a1", (0, 7)),
    ],
)
def test_the_first_mover_is_at_the_bottom(variant, square, place):
    assert labels(svg.board(Board(variant=variant)))[square] == place


def test_a_move_to_come():
    board = Board(FORK)
    diagram = svg.board(board, move="10x17x26")
    assert route(diagram) == ["10", "17", "26"]
    assert drawn(diagram)["22"] == ["white king", "captured"]
    assert (drawn(diagram)["15"], board.move_stack) == (["white man"], [])


def test_the_last_move():
    board = Board(FORK)
    move = board.push("10x17x26")
    diagram = board._repr_svg_()
    assert route(diagram) == ["10", "17", "26"]
    assert drawn(diagram)["22"] == ["gone white king", "captured"]
    assert diagram == svg.board(board, move=move) == svg.board(board, move="10x17x26")
    assert route(svg.board(board, last_move=False)) is None
    assert board.move_stack == [move]


def test_only_kings_have_crowns():
    root = ElementTree.fromstring(svg.board(Board(FORK)))
    crowned = root.iterfind(f".//{NAMESPACE}path/..")
    assert [piece.get("class") for piece in crowned] == ["black king", "white king"]


def test_options():
    title = '</title><script>&"\0'
    diagram = svg.board(Board(), coordinates=False, size=200, title=title)
    root = ElementTree.fromstring(diagram)
    assert (labels(diagram), root.get("width")) == ({}, "200")
    assert root.find(f"{NAMESPACE}title").text == title.replace("\0", "\ufffd")
    assert diagram._repr_svg_() == diagram


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"size": '1" onload="x'}, TypeError),
        ({"size": 0}, ValueError),
        ({"bottom": "white"}, TypeError),
        ({"move": "1-5"}, IllegalMoveError),
    ],
)
def test_bad_options(options, error):
    with pytest.raises(error):
        svg.board(Board(), **options)


def test_the_command(command, tmp_path):
    path, board = tmp_path / "a.svg", Board()
    board.push("11-15")
    done = command("show", "--moves", "11-15", "--bottom", "white", "--svg", path, "--json")
    assert json.loads(done.stdout)["fen"] == board.fen()
    assert path.read_text() == svg.board(board, bottom=Color.WHITE) + "\n"
    assert command("show", "--svg", "-", "--size", 99).stdout == svg.board(Board(), size=99) + "\n"
    done = command("show", "--svg", tmp_path / "missing" / "a.svg")
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
