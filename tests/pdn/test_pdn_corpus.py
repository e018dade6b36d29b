"""Public files, which are not part of the project.

CHECKERS_PDN_CORPUS names a directory with the files and an index.tsv, whose columns are file,
variant, entries and replayed ("723/724": the main lines that another reader played to the end).
"""

import csv
import io
import os
from collections import Counter
from pathlib import Path

import pytest

from checkers import VARIANTS, pdn

CORPUS = os.environ.get("CHECKERS_PDN_CORPUS")
if not CORPUS:
    pytest.skip("CHECKERS_PDN_CORPUS is not set", allow_module_level=True)
LINES = Path(CORPUS, "index.tsv").read_text(encoding="utf-8").splitlines()
INDEX = list(csv.DictReader((line for line in LINES if line[0] != "#"), delimiter="\t"))


@pytest.mark.filterwarnings("ignore::checkers.pdn.VariantWarning")
@pytest.mark.parametrize("row", INDEX, ids=lambda row: row["file"])
def test_a_public_file_replays_with_no_variant_given(row):
    variants, replayed = Counter(), 0
    for number, game in enumerate(pdn.read(Path(CORPUS, row["file"]))):
        variants[game.board().rules] += 1
        replayed += bool(game.mainline_moves()) and not game.errors
        if number < 200:
            [again] = pdn.read(io.StringIO(str(game)))
            assert (again.headers, str(again)) == (game.headers, str(game))
            assert again.mainline_moves() == game.mainline_moves()
    assert variants.total() == int(row["entries"])
    assert variants.most_common(1)[0][0] == VARIANTS[row["variant"]]
    if row["replayed"] != "positions only":
        assert replayed >= int(row["replayed"].replace("not checked", row["entries"]).split("/")[0])
    if row["file"].endswith("tinsley.pdn"):
        assert replayed == 723
