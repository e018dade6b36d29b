"""Random endings, and a plain forward solver on the reference generator."""

from reference import Position

from checkers import Board, Color, Piece


def random_ending(rng, rules, pieces, king_share=0.5):
    """Each side has a piece."""
    colors = [*Color, *rng.choices(list(Color), k=pieces - 2)]
    row = rules.squares // rules.size
    placed = {}
    for color in colors:
        king = not rules.breakthrough and rng.random() < king_share
        squares = range(1, rules.squares + 1)
        if not king:
            squares = squares[:-row] if color is rules.low_side else squares[row:]
        placed[rng.choice([s for s in squares if s not in placed])] = Piece(color, king)
    sides = (
        color.name[0]
        + ",".join("K" * p.king + str(s) for s, p in placed.items() if p.color is color)
        for color in Color
    )
    return Board(":".join([rng.choice("BW"), *sides]), rules)


def as_reference(board):
    rules = board.rules
    row = rules.squares // rules.size

    def cell(square):
        rank, place = divmod(square - 1, row)
        return (
            (rank, place) if row == rules.size else (rank, 2 * place + (rank % 2 == rules.inverted))
        )

    pieces = {cell(square): (p.color, p.king) for square, p in board.piece_map().items()}
    return Position(rules, board.turn, pieces, {})


def value_without_moves(position):
    """The result and the plies, for the side to move."""
    return (1 if position.rules.giveaway else -1), 0


def successors(position):
    """None where the rules call the position a draw at once."""
    after = [position.after(move) for move in position.moves()]
    one_each = len({color for color, _ in position.pieces.values()}) == len(position.pieces) == 2
    return None if after and one_each and position.rules.endgame_draws == "turkish" else after


def backed_up(values):
    """The value of a position, from those of all its successors."""
    if lost := [plies for result, plies in values if result < 0]:
        return 1, min(lost) + 1
    if all(result > 0 for result, _ in values):
        return -1, max(plies for _, plies in values) + 1
    return 0, 0


def solve_forward(roots):
    """The value of every position that the roots can reach, by FEN."""
    waiting, graph, values = list(roots), {}, {}
    while waiting:
        position = waiting.pop()
        if (fen := position.fen()) not in graph:
            after = successors(position)
            graph[fen] = [other.fen() for other in after or ()]
            waiting += after or ()
            if not after:
                values[fen] = (0, 0) if after is None else value_without_moves(position)
    while True:
        # Round n sees only the positions that end in fewer than n plies.
        found = {
            fen: backed_up([values.get(other, (0, 0)) for other in after])
            for fen, after in graph.items()
            if fen not in values
        }
        found = {fen: value for fen, value in found.items() if value[0]}
        if not found:
            return dict.fromkeys(graph, (0, 0)) | values
        values |= found
