"""The PDN reader's invariant, for the property test and the fuzzer."""

import io
import re

from checkers import Rules, pdn

_WORD = re.compile(r"[^\W\d_]{2,}")
_NAMED = re.compile(r"[aceg][1357]|[bdfh][2468]")
_NUMBER = re.compile(r"[0-9]+")
# These are read for their meaning, and are written back in another spelling or not at all.
_NUMBERING = re.compile(r"(?<![0-9])[0-9]{1,6} ?[.\u2026]|(?<![0-9])[0-9]{1,3}(?=[\s,]+\w+[-x:]\w)")
_SPELLED = re.compile(r"(?i:\bfen\b)|\$[0-9]+|&#[0-9]+;")


def assert_nothing_vanishes(text):
    """Unless the reader remarks on the text, each word and square of it is in what is written.

    It compares text with text, and so shares nothing with the reader.
    """
    try:
        games = list(pdn.read(io.StringIO(text), "american"))
    except pdn.PdnError:
        return
    if not games:
        assert all(line.lstrip()[:1] in "%" for line in text.splitlines() if _NUMBER.search(line))
    elif not any(game.errors or game.warnings for game in games):
        kept = " ".join(map(_everything, games))
        assert not _pieces(_SPELLED.sub(" ", text), numbering=False) - _pieces(kept)


def _everything(game):
    parts, nodes = [str(game)], [game]
    for node in nodes:
        nodes += node.variations
        parts += [node.comment, node.starting_comment, str(node.move or "")]
    return " ".join([*parts, *game.headers.values()])


def _number_of(name):
    return f" {Rules().parse_square(name[0])} "


def _pieces(text, numbering=True):
    text = text if numbering else _NUMBERING.sub(" ", text)
    text, numbers = _NAMED.sub(_number_of, text), []
    for digits in _NUMBER.findall(text):
        numbers += [digits[:2], digits[2:]] if len(digits) == len("1115") else [digits]
    squares = [number.lstrip("0") for number in numbers]
    return {*_WORD.findall(text.lower()), *(s for s in squares if s not in ("", "1", "2"))}
