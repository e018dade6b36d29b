import io
import json

import pytest

from checkers import Board, pdn
from checkers.engine import Book, BookError, Engine

GAMES = """\
[GameType "21"] [Result "1-0"] 1. 11-15 23-19 2. 8-11 1-0

[GameType "21"] [Result "1/2-1/2"] 1. 11-15 22-18 2. 15x22 1/2-1/2

[GameType "21"] [Result "0-1"] 1. 9-13 22-18 0-1

[GameType "20"] [Result "2-0"] 1. 32-28 2-0
"""
# As the first release with books wrote it. It must always open.
FORMAT_1 = """\
{"kind":"fast-checkers opening book","format":1,"rules":{"size":"8"},"positions":
{"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12":{"12-16":[3,-20]}}}
"""


def listed(book, *moves):
    board = Board(variant=book.rules)
    for move in moves:
        board.push(move)
    return [(str(entry.move), entry.weight) for entry in book.moves(board)]


def from_games(**options):
    return Book.from_games(pdn.read(io.BytesIO(GAMES.encode())), **options)


def test_moves_weigh_what_they_earned():
    book = from_games()
    assert listed(book) == [("11-15", 3), ("9-13", 0)]
    assert listed(book, "11-15") == [("22-18", 1), ("23-19", 0)]
    assert listed(book, "9-13") == [("22-18", 2)]
    assert {str(book.choose(Board(), seed)) for seed in range(20)} == {"11-15"}
    assert book.choose(Board(variant="russian")) is None
    assert listed(from_games(variant="international")) == [("32-28", 2)]
    assert len(from_games(plies=1)) == len(from_games(min_games=2)) == 1


def test_a_searched_book_follows_its_best_moves_and_survives_its_file(tmp_path):
    done = []
    book = Book.from_search(Board(variant="russian"), 30, nodes=1000, on_progress=done.append)
    assert (len(book), done) == (30, list(range(1, 31)))
    book.save(tmp_path / "book.json")
    loaded, board = Book.load(tmp_path / "book.json"), Board(variant="russian")
    for _ in range(2):
        best, *others = loaded.moves(board)
        assert [best, *others] == book.moves(board)
        assert best.score == max(entry.score for entry in (best, *others))
        board.push(best.move)
        assert loaded.moves(board)[0].score == -best.score


def test_play_uses_the_book_and_search_does_not(tmp_path):
    (tmp_path / "book.json").write_text(FORMAT_1)
    engine = Engine(book=tmp_path / "book.json")
    assert str(engine.play(Board(), level=6)) == str(engine.play(Board(), depth=6)) == "12-16"
    assert str(engine.search(Board(), depth=6).move) != "12-16"
    assert engine.play(Board(variant="russian"), depth=2) in Board(variant="russian").legal_moves


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("fast-checkers", "other", "not an opening book"),
        ("}}}", "", "damaged"),
        ('"format":1', '"format":2', "upgrade"),
        ('"size":"8"', '"size":"9"', "size"),
        ("[3,-20]", "[-3,0]", "weight"),
        ("[3,-20]", "[3]", "a weight and a score"),
        ("[3,-20]", "[" * 100_000, "damaged"),
        ("12-16", "12-17", "damaged at B:W21"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, old, new, cause):
    path = tmp_path / "bad.json"
    path.write_text(FORMAT_1.replace(old, new))
    with pytest.raises(BookError, match=cause) as error:
        Book.load(path).moves(Board())
    assert "bad.json" in str(error.value)


def test_the_command_builds_and_shows(command, tmp_path):
    games, book = tmp_path / "games.pdn", tmp_path / "book.json"
    games.write_text(GAMES)
    done = command("book", "games", games, "-o", book)
    assert "5 positions of american" in done.stdout
    assert "left out for not being american: 1" in done.stderr
    assert command("book", "show", book).stdout.splitlines()[1].split() == ["3", "100%", "11-15"]
    assert command("book", "games", games, "-o", games).returncode == 2

    command("book", "search", "--variant", "czech", "--positions", 3, "--nodes", 500, "-o", book)
    report = json.loads(command("book", "show", book, "--json").stdout)
    assert (report["variant"], len(report["moves"])) == ("czech", 4)
