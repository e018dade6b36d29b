"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest
from native import build_program, needs_unix_compiler, run_alone

from checkers import Board

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
NEEDS = {"batch.md": "numpy", "env.md": "pettingzoo"}


def text_of(page):
    return page.read_text("utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in text_of(page)], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    if page.name in NEEDS:
        pytest.importorskip(NEEDS[page.name])
    monkeypatch.chdir(tmp_path)
    source = re.sub(r"(?m)^ *```.*$", "", text_of(page))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted
    assert not results.failed


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_to_headings():
    broken = [
        (page.name, target, anchor)
        for page in PAGES
        for target, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", text_of(page))
        if anchor not in anchors_of(page.parent / target if target else page)
    ]
    assert broken == []


@needs_unix_compiler
def test_the_first_c_program(tmp_path):
    source = tmp_path / "first.c"
    source.write_text(re.findall(r"(?s)```c\n(.*?)```", text_of(ROOT / "docs/library.md"))[0])
    moves = run_alone(build_program(source, tmp_path / "first")).split()
    assert sorted(moves) == sorted(map(str, Board(variant="russian").legal_moves))


def test_links():
    broken = [
        (page.name, target)
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", text_of(page))
        if not (page.parent / target).exists()
    ]
    assert broken == []
