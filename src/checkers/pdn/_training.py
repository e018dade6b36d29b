"""A game as one JSON object, for training."""

from checkers.pdn._game import Game

_FORMAT = 1


def training_record(game: Game) -> dict[str, object]:
    """`moves[n]` leads from `positions[n]` to `positions[n + 1]`, and is None for a setup."""
    board = game.board()
    first, result = board.rules.first_mover, game.headers.get("Result", "*")
    winners = {1.0: first.name.lower(), 0.5: "draw", 0.0: first.opponent.name.lower(), None: None}
    positions = [] if game._refused else [board.fen()]
    moves: list[str | None] = []
    if game._bare_moves is not None:
        for move in game._bare_moves:
            moves.append(str(board.push(move)))
            positions.append(board.fen())
    else:
        for node in game.mainline():
            moves.append(None if node.move is None else str(node.move))
            positions.append(node.board().fen())
    return {
        "format": _FORMAT,
        "variant": game.rules and str(game.rules),
        "headers": game.headers,
        "result": result,
        "winner": winners[game.score(first)],
        "positions": positions,
        "moves": moves,
        "errors": [fault._asdict() for fault in game.errors],
        "warnings": [fault._asdict() for fault in game.warnings],
    }
