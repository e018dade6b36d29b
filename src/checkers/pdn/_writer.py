"""Writing a game as PDN 3.0."""

from collections.abc import Iterable, Iterator

from checkers import Board, Move
from checkers._errors import check_integer, quoted
from checkers.pdn import _tags
from checkers.pdn._escapes import write_comment, write_value
from checkers.pdn._faults import DEEPEST_VARIATION, LONGEST_GAME
from checkers.pdn._node import Node
from checkers.pdn._tokens import STRENGTHS

_WIDTH = 80
_HIGHEST_NAG = 999_999_999
_SUFFIXES = {nag: suffix for suffix, nag in STRENGTHS.items()}


def game_text(tags: dict[str, str], words: Iterable[str]) -> str:
    lines = [_tag(name, value) for name, value in tags.items()]
    text = "\n".join([*lines, "", *_wrapped([*words, "*"])])
    if len(text) >= LONGEST_GAME:
        raise ValueError(f"a game of over {LONGEST_GAME:,} characters could not be read back")
    return text


def _tag(name: str, value: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"the name of a tag is a str, not {quoted(name)}")
    if name != (proper := _tags.proper_name(name)):
        raise ValueError(f"PDN does not allow the tag name {quoted(name)}: use {quoted(proper)}")
    return f'[{name} "{write_value(value)}"]'


def plain_words(board: Board, moves: Iterable[Move]) -> Iterator[str]:
    """It plays the moves on the board."""
    for index, move in enumerate(moves):
        yield _numbered(board, move, force=not index)
        board.push(move)


def tree_words(game: Node, not_read: str) -> Iterator[str]:
    """`not_read` becomes a comment at the end of the main line."""
    unread = (game.end(), not_read) if not_read else None
    yield from _notes(game, game.nags, unread)
    if game.variations:
        yield from _line(game, game.variations[0], 0, unread)


def _line(parent: Node, node: Node, depth: int, unread: tuple[Node, str] | None) -> Iterator[str]:
    if depth > DEEPEST_VARIATION:
        raise ValueError(f"variations over {DEEPEST_VARIATION} deep could not be read back")
    interrupted, alternatives = True, [] if depth else parent.variations[1:]
    while True:
        if node.starting_comment:
            yield write_comment(node.starting_comment)
        nags = set(node.nags)
        if node.move is None:
            if parent.parent is None and not depth:  # or the setup would be read as the start
                yield f'/FEN "{parent._board.fen()}"/'
            yield f'/FEN "{node._board.fen()}"/'
        else:
            strength = min(nags & _SUFFIXES.keys(), default=0)
            nags -= {strength} & _SUFFIXES.keys()
            force = interrupted or bool(node.starting_comment)
            yield _numbered(parent._board, node.move, force) + _SUFFIXES.get(strength, "")
        yield from _notes(node, nags, unread)
        for alternative in alternatives:
            words = list(_line(parent, alternative, depth + 1, None))
            words[0] = "(" + words[0]
            words[-1] += ")"
            yield from words
        if not node.variations:
            return
        interrupted = bool(alternatives or node.comment) or node.move is None
        parent, (node, *alternatives) = node, node.variations


def _numbered(board: Board, move: Move, force: bool) -> str:
    text = board.format_move(move)
    if text in ("1:1", "1-1"):  # a round trip from square 1, which would be read as a draw
        text = text[1].join(map(str, move.path))
    if board.turn is board.rules.first_mover:
        return f"{board.fullmove_number}. {text}"
    return f"{board.fullmove_number}... {text}" if force else text


def _notes(node: Node, nags: set[int], unread: tuple[Node, str] | None) -> Iterator[str]:
    for nag in sorted(nags):
        check_integer("a NAG", nag, 0, _HIGHEST_NAG)
        yield f"${nag:d}"
    comment = node.comment
    if unread is not None and unread[0] is node:
        comment = f"{comment} {unread[1]}" if comment else unread[1]
    if comment:
        yield write_comment(comment)


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    """A comment is one word, since a line break inside it would change it."""
    line = ""
    for word in words:
        if line and len(line) + len(word) >= _WIDTH:
            yield line
            line = word
        else:
            line = f"{line} {word}" if line else word
    yield line
