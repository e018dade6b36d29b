"""Fuzz the PDN reader: `python fuzz/fuzz_pdn.py -max_total_time=60` (needs atheris).

Any bytes either raise PdnError or give games, and each game is written as text that reads back
as one game with the same tags, moves and text. Nothing in the bytes vanishes without a remark.
"""

import io
import sys
import warnings
from pathlib import Path

import atheris
from harness import fuzz

with atheris.instrument_imports(include=["checkers"]):
    from checkers import pdn

sys.path.append(str(Path(__file__).parents[1] / "tests/helpers"))
from pdn_invariant import assert_nothing_vanishes

SEEDS = [
    '[Event "a \\"b\\""]\n[Result "1-0"]\n1. 11-15! {c} 22-18 $2 (1... 23-19 (24-20)) 15x22 1-0\n',
    'Title\n[FEN "B:W14,15,22,23,29:B1,10."]\n1. 10x26 29-25 2. 26-31 14-9 *\n[Event x]\n- - 4-6',
    '[GameType "20,W,10,10,N2,0"]\n32-28 {[%clk 0:01:00]} /FEN "B:W28:BK1"/ 1- 6 /FEN "B::"/ 1-1',
    '[White "Иванов"]\n1. cd4 fe5 2. d:f6 g7e5 (a word) 1:0 % end\n; more\n',
    '[RuleSet "v1 casual"][FEN "?:WK18:B14,6"][FENCounters "H1:F2"] 18x9 9x2* &#125; { &#38; }',
    '[GameType "21"]\n1. 11-15 23-19 2 8-11 22-17 {a} 3. 9-13 (3. 4-8 % b\n) 17-14 1-0\\r\n',
    '[GameType "20"][Variant "Antidraughts"][Result "1-0"][FEN "W:W28:B23"] 1. 28 19 *',
    '[Variant "Spanish"] 1. e3-d4 b6-c5 *\n[GameType "26,W,8,8,N1,0"] 1. 11-15 *',
    "B:W21-32:B1-12\n# a\nW:W18:BK1 ; b\n",
]


def check(data: bytes) -> None:
    try:
        games = list(pdn.read(io.BytesIO(data)))
    except pdn.PdnError:
        return
    assert len(games) == len(list(pdn.read_headers(io.BytesIO(data))))
    if data.isascii() and b"\0" not in data:
        assert_nothing_vanishes(data.decode())
    for game in games:
        text = str(game)
        [again] = pdn.read(io.BytesIO(text.encode()))
        assert again.headers == game.headers
        assert again.mainline_moves() == game.mainline_moves()
        assert str(again) == text
        assert not again.errors or game.errors


if __name__ == "__main__":
    warnings.simplefilter("ignore", pdn.VariantWarning)
    fuzz(check, (seed.encode() for seed in SEEDS))
