"""Reading PDN as the standard has it, and as people write it."""

import io

import pytest

from checkers import Board, Color, pdn

OPENING = ["11-15", "22-18", "15x22", "25x18"]
FORK = '[FEN "B:W14,15,22,23,29:B1,10"]\n'  # 10x26 goes by 17 or by 19


def games(text, variant="american"):
    return list(pdn.read(io.StringIO(text), variant))


def game(text, variant="american"):
    [only] = games(text, variant)
    return only


def moves(game):
    return [str(move) for move in game.mainline_moves()]


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 22-18 2. 15x22 25x18 *",
        "1.11-15 22-18 2.15x22 25x18",
        "11-15 22-18 15x22 25x18",
        "11-15, 22-18, 15x22, 25x18.",
        "1. 11-15 22-18; 2. 15x22 25x18;",
        "01. 11-15 1... 22-18 02. 15x22 2. ... 25x18",
        "1 11-15 22-18 2 15x22 25x18",
        "1. 11- 15 22 - 18 2. 15 x 22 25x\n18",
        "1. 11x15 22x18 2. 15-22 25-18",
        "1. 11\u201315 22\u201418 2. 15\u00d722 25X18",
        "1.\u00a011-15\t22-18\n2.\n15:22 25\u044518\x1a",
        "1. 1115 2218 2. 1522 2518",
        "1. 11-15 % 9-13\n22-18 2. 15x22 25x18",
        "1. 11-15* 22-18! 2. 15x22 $7 25x18(?)",
        "1. c3-d4 f6-e5 2. d4xf6 g7xe5",
    ],
)
def test_spellings_of_one_game(text):
    read = game('[Event "x"]\n' + text)
    assert (moves(read), read.errors, read.warnings) == (OPENING, [], [])


@pytest.mark.parametrize(
    "text",
    [
        "1. cd4 fe5 2. d:f6 g:e5 1:0",
        "1. c3d4 f6e5 2. d4f6 g7e5 1-0",
        "1. C3-D4 F6-E5 2. D4:F6 G7:E5 1 - 0",
        "1. \u04413-d4 f6-\u04355 2. df6 ge5 1\u20130",
    ],
)
def test_russian_spellings(text):
    read = game(text, "russian")
    assert moves(read) == ["c3-d4", "f6-e5", "d4xf6", "g7xe5"]
    assert (read.headers["Result"], read.errors) == ("1-0", [])


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        *((each, each) for each in ("1-0", "0-1", "1/2-1/2", "0-0")),
        *(("2-0", "1-0"), ("1-1", "1/2-1/2"), ("0-2", "0-1")),
        *((each, "1/2-1/2") for each in ("\u00bd-\u00bd", "0.5-0.5", "1/2 - 1/2", "1/2")),
        ("1+ - 1-", "1+ - 1-"),
        ("1 1/2 - 1/2", "1 1/2 - 1/2"),
    ],
)
def test_a_result_ends_a_game(ending, result):
    first, second = games(f"1. 11-15 {ending} 1. 9-13 *")
    assert (moves(first), first.headers["Result"], first.errors) == (["11-15"], result, [])
    assert moves(second) == ["9-13"]


def test_a_score_that_looks_like_a_move():
    read = game('[Result "4-6"]\n1. 11-15 22-18 4-6')
    assert (moves(read), read.errors) == (OPENING[:2], [])
    assert moves(game('[Result "4-8"][FEN "B:W29:B4"] 1. 4-8 *')) == ["4-8"]
    assert moves(game('[FEN "B:W29,6:B1"] 1. 1-10 *')) == ["1x10"]


def test_a_result_that_contradicts_its_tag():
    read = game('[Result "1-0"]\n1. 11-15 0-1')
    assert read.headers["Result"] == "1-0"
    assert "ends in 0-1" in read.warnings[0].cause
    assert game('[Result "1-0"]\n1. 11-15 2-0').warnings == []


@pytest.mark.parametrize(
    "text", ["10x17x26", "10-17-26", "10x17 17x26", "10x17 ... 2. 17x26", "10x17 - 2. 17x26"]
)
def test_spellings_of_a_double_jump(text):
    read = game(f"{FORK}1. {text} {{two}} 29-25 *")
    assert (moves(read), read.errors) == (["10x17x26", "29-25"], [])
    assert read.variations[0].comment == "two"


def test_part_of_a_path():
    read = game('[FEN "B:W6,14,15,22,23:B1"] 1. 1x19x26 *')
    assert moves(read) == ["1x10x19x26"]


@pytest.mark.parametrize(("later", "route"), [("14-9", "10x19x26"), ("15-11", "10x17x26")])
def test_later_moves_settle_an_ambiguous_one(later, route):
    read = game(f"{FORK}1. 10x26 29-25 2. 26-31 {later} *")
    assert (moves(read), read.errors) == ([route, "29-25", "26-31", later], [])


def test_an_unsettled_move_is_an_error():
    read = game(f"{FORK}1. 10x26 29-25 *")
    [(line, move, cause)] = read.errors
    assert (line, move, moves(read)) == (2, "10x26", [])
    assert "10x17x26 or 10x19x26" in cause


def test_a_round_trip_in_either_direction_is_noted():
    read = game('[FEN "B:W14,15,22,23,29:BK10"] 1. 10x10 29-25 *')
    assert (len(moves(read)), read.errors) == (2, [])
    assert "takes the same pieces" in read.warnings[0].cause


def test_play_goes_on_after_a_repetition():
    read = game('[FEN "B:WK29:BK4"]' + "4-8 29-25 8-4 25-29 " * 5)
    assert (len(moves(read)), read.errors) == (20, [])


@pytest.mark.parametrize(
    ("bad", "move", "cause"),
    [
        ("9-13", "9-13", "you must capture"),
        ("15x40", "15x40", "off the board"),
        ("l5x22", "l5x22", "not a move"),
        ("15x?", "15x?", "not a move"),
        ("Nf3", "Nf3", "not a move"),
        ("- - 3. 9-13", "- -", "missing"),
    ],
)
def test_a_bad_game_does_not_stop_the_file(bad, move, cause):
    text = f'[Event "a"]\n1. 11-15\n22-18\n2. {bad} 25x18 *\n\n[Event "b"]\n1. 9-13 *'
    first, second = games(text)
    [fault] = first.errors
    assert (moves(first), fault.line, fault.move) == (OPENING[:2], 4, move)
    assert cause in fault.cause
    assert (moves(second), second.errors, second.line) == (["9-13"], [], 6)


@pytest.mark.parametrize("opening", ["{", "(", "( 9-13 {"])
def test_an_open_bracket_does_not_swallow_the_next_game(opening):
    first, second = games(f'[Event "a"]\n1. 11-15 {opening} 1-0\n\n[Event "b"]\n1. 9-13 {{ok}} *')
    assert "never closed" in first.errors[0].cause
    assert (moves(first), moves(second), second.errors) == (["11-15"], ["9-13"], [])


def test_a_fault_in_moves_that_touch_a_tag():
    assert game('[Event "a"]11-15\n11-15 *').errors[0][:2] == (2, "11-15")


def test_moves_after_the_result_are_a_fault():
    read = game('[Event "a"]\n1. 11-15 1-0\n\n22-18 1-0')
    assert (moves(read), read.errors[0][:2]) == (["11-15"], (4, "22-18"))


def test_a_bad_fen_is_a_fault_of_its_line():
    read = game('[Event "a"]\n[FEN "W:W1:B9"]\n1. 1-5 *')
    assert (moves(read), read.errors[0].line) == ([], 2)
    assert "write K1" in read.errors[0].cause


@pytest.mark.parametrize("between", ["", " *", "\n\n", " 1-0\n", "\n{note}\n"])
def test_entries_without_moves(between):
    read = games(f'[FEN "W:W18:B1."]{between}[FEN "B:W19:B2"]{between}')
    assert [each.board().fen() for each in read] == ["W:W18:B1", "B:W19:B2"]


def test_the_first_move_tells_an_unknown_turn():
    read = game('[FEN "?:W18:B1"] 18-14 *')
    assert (read.board().turn, read.errors, read.warnings) == (Color.WHITE, [], [])


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        (r'[Event "a \"b\" \\"]', 'a "b" \\'),
        (r'[Event "C:\games\x"]', r"C:\games\x"),
        (r'[Event "C:\games\"]', "C:\\games\\"),
        ('[ event   "a ] {b} (c) 50%" ]', "a ] {b} (c) 50%"),
        ('[Event"a"]', "a"),
        ('[Event "two\nlines"]', "two\nlines"),
        ('[Event "the "big" one"]', 'the "big" one'),
        ('[Event "open]', "open"),
        ('[Event "open"', "open"),
        ("[Event no quotes]", "no quotes"),
        ("[Event \u201ccurly\u201d]", "curly"),
    ],
)
def test_tags(tag, value):
    for read in games(f'{tag}\n[Date "17 april"]\n1. 11-15\n\n' * 2)[1], game(f"{tag}\n11-15"):
        assert (read.headers["Event"], moves(read), read.errors) == (value, ["11-15"], [])


def test_italian_tag_names():
    read = game('[Bianco "Rossi"][Nero "Verdi"][Risultato "0-1"] 1. 21-17 0-1', "italian")
    assert [read.headers[name] for name in ("White", "Black", "Result", "Nero")] == [
        *("Rossi", "Verdi", "0-1", "Verdi")
    ]


@pytest.mark.parametrize(
    "title",
    [
        "My games",
        "1999 Championship (games 1-20)\n=====\n",
        "11-15 openings",
        "1. Round one",
        "*** Best of 2003-2005 ***",
        "Title {with a brace",
        "[Archive]",
        "# notes; 50% done",
        "Match won 2-0",
        "2 - 0 for us",
    ],
)
def test_a_title_above_the_first_game(title):
    for body in ('[Event "a"]\n1. 11-15 *', "1. 11-15 *"):
        if body[0] == "[" or not title[0].isdigit():
            read = game(f"{title}\n{body}")
            assert (moves(read), read.errors, read.comment) == (["11-15"], [], "")


def test_stray_text_is_kept_and_reported():
    first, _ = games('[Event "a"]\n1. 11-15Redlost on time 0-1\nRound two\n[Event "b"] *')
    assert (first.end().comment, first.errors) == ("Redlost on time", [])
    assert [fault.line for fault in first.warnings] == [2, 3]


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("(a fine move)", "(a fine move)"),
        ("(not 9-18, which loses)", "(not 9-18, which loses)"),
        ("{ a {nested} one }", "a {nested} one"),
        ("{a} {b}", "a b"),
        ("{1-0 ( * 9-13}", "1-0 ( * 9-13"),
        ('{see\n[Event "b"]\n}', 'see\n[Event "b"]'),
        ("; to the end 9-13\n", "to the end 9-13"),
    ],
)
def test_comments(text, comment):
    read = game(f"1. 11-15 {text} 22-18 *")
    assert (moves(read), read.variations[0].comment, read.errors) == (OPENING[:2], comment, [])


def test_the_tree():
    read = game("{start} 1. 11-15!? $20 ({or} 1. 9-13 22-18 (21-17 {even}) 0-1) 22-18? 1-0 {end}")
    main, other = read.variations
    assert (read.comment, main.nags, read.end().nags) == ("start", {5, 20}, {2})
    assert (other.starting_comment, moves(other), read.end().comment) == ("or", ["22-18"], "end")
    deep = other.variations[1]
    assert (deep.comment, deep.parent) == ("even", other)
    assert [str(move) for move in deep.board().move_stack] == ["9-13", "21-17"]


def test_a_variation_that_follows_its_move():
    first = game("1. 11-15 (23-19 8-11) 22-18 *").variations[0]
    assert [str(node.move) for node in first.variations] == ["22-18", "23-19"]


def test_a_bad_variation_leaves_the_main_line_whole():
    read = game("1. 11-15 (9-13\n9-14) 22-18 *")
    assert (moves(read), read.errors[0][:2]) == (OPENING[:2], (2, "9-14"))


def test_clocks():
    text = "32-28 {[%clock w0:09:57 B0:10:00]} 19-23 {[%clock W0:09:57 b0:09:58]} 28x19 "
    read = game(text + "{x [%clk 1:00:01.5]} 14x23 *", "international")
    assert [node.clock for node in read.mainline()] == [597, 598, 3601.5, None]


def test_setups():
    read = game('/FEN "W:W18:B1"/ 18-14 /FEN "W::"/ 14-9 /FEN "B:W30:B2"/ 2-6 *')
    assert (read.board(), moves(read), read.errors) == (Board("W:W18:B1"), ["18-14"], [])
    assert [node.board().fen() for node in read.mainline()] == [
        *("B:W14:B1", "W:W14:B1", "B:W9:B1", "B:W30:B2", "W:W30:B6")
    ]
