# A game as plain data, for pickles and for JSON.

cdef enum:
    BOARD_PICKLE_FORMAT = 1
    BOARD_DICT_FORMAT = 1

cdef dict DICT_FIELDS = {"variant": str, "fen": str, "endgame_clocks": list, "moves": list}


cdef tuple game_of(State state):
    """The first position's FEN, its counters that a FEN cannot hold, and the moves."""
    cdef State root = state.root()
    return (
        root.fen(True),
        [root.clocks.endgame[clock] for clock in range(ENDGAME_CLOCKS)],
        [str(move) for move in state.history()],
    )


cdef State replayed(Variant variant, fen, endgame_clocks, moves):
    cdef State state = state_from_fen(variant, fen)
    if len(endgame_clocks) != ENDGAME_CLOCKS:
        raise ValueError(f"a stored board has {<int>ENDGAME_CLOCKS} endgame clocks")
    for clock, plies in zip(range(ENDGAME_CLOCKS), endgame_clocks):
        plies = check_integer("a draw counter", plies, 0, CLOCK_CEILING)
        state.clocks.endgame[clock] = max(plies, state.clocks.endgame[clock])
    for move in moves:
        state = state.after(legal_move(state, move), None)
    return state


cdef dict dict_of(State state):
    values = (str(state.variant.rules()), *game_of(state))
    return {"format": <int>BOARD_DICT_FORMAT, **dict(zip(DICT_FIELDS, values))}


cdef State state_from_dict(data):
    if not hasattr(data, "get"):
        raise TypeError(f"expected the dict that Board.to_dict gives, not {quoted(data)}")
    if data.get("format") is None:
        raise ValueError("this is not a stored board: it has no 'format'")
    check_format("board", data["format"], BOARD_DICT_FORMAT)
    for name, kind in DICT_FIELDS.items():
        if not isinstance(data.get(name), kind):
            raise ValueError(
                f"a stored board's {name!r} is a {kind.__name__}, not {quoted(data.get(name))}"
            )
    try:
        variant = variant_for(data["variant"])
        return replayed(variant, data["fen"], data["endgame_clocks"], data["moves"])
    except TypeError as error:
        raise ValueError(f"the stored board is damaged: {error}") from None
