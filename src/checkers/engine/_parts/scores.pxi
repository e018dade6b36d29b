# The bands of a score. Each has its mirror image for the side that is losing.

cdef enum:
    INFINITE = 30001
    WIN = 30000  # less the plies that it takes
    PROVEN = 29000  # from here up, a win that no draw rule can spoil
    COUNTED_WIN = 28000  # a database's win, less the plies that it takes
    COUNTED = 25000  # from here up, a score counts plies
    UNCOUNTED_WIN = 22000  # a database's win of unknown length, plus the evaluation
    KNOWN = 20000  # from here up, a win if the draw counters allow it
    HIGHEST_VALUE = 15000  # of the evaluation

WIN_SCORE = WIN
PROVEN_SCORE = PROVEN
KNOWN_SCORE = KNOWN


cdef inline int shift_counted(int score, int plies) noexcept nogil:
    """The table counts the plies to a win from its position, the search from the root."""
    if abs(score) < COUNTED:
        return score
    return score + plies if score > 0 else score - plies
