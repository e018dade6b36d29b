/* The native API of fast-checkers: C99, and clean as C++. The manual is docs/native-api.md.
 *
 * Call checkers_import() once, with the GIL held, and keep the table that it returns.
 * The table only ever grows, so a program built against one release runs with every later one.
 */
#ifndef CHECKERS_H
#define CHECKERS_H

#include <Python.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CHECKERS_API_VERSION 1
#define CHECKERS_CAPSULE "checkers._core._C_API"

enum { CHECKERS_BLACK = 0, CHECKERS_WHITE = 1 };

enum {
    CHECKERS_MAX_SQUARES = 72,
    CHECKERS_MAX_BITS = 80,
    /* A chain lands on a square at most four times, as every jump into or out of it leaves a
     * captured piece that closes one of its eight lines. With e squares to land on, jumps <= 4e
     * and jumps <= 72 - e, so a chain has at most 57 jumps. */
    CHECKERS_MAX_PATH = 64,
    CHECKERS_MAX_TEXT = 512, /* holds any FEN or move text, with its terminator */
    CHECKERS_MAX_DEPTH = 128,
    CHECKERS_REPETITIONS_TO_DRAW = 3,
    CHECKERS_MAX_MOVES = 1 << 20 /* a position with more is CHECKERS_ERROR_TOO_COMPLEX */
};

/* A function that returns int returns one of these, or else zero or more. */
enum {
    CHECKERS_ERROR_CAPACITY = -1,    /* the buffer is too small; call again with a larger one */
    CHECKERS_ERROR_TOO_COMPLEX = -2, /* the position has too many capture routes to search */
    CHECKERS_ERROR_MEMORY = -3,
    CHECKERS_ERROR_ARGUMENT = -4,
    CHECKERS_ERROR_VARIANT = -5,
    CHECKERS_ERROR_FEN = -6,
    CHECKERS_ERROR_ILLEGAL_MOVE = -7,
    CHECKERS_ERROR_PYTHON = -8 /* a Python exception is set */
};

/* The bits of checkers_info.rules. American checkers has none of them. */
enum {
    CHECKERS_OPTIONAL_CAPTURE = 1 << 0,
    CHECKERS_OPTIONAL_CONTINUE = 1 << 1,
    CHECKERS_NO_REPEATED_BACKWARD_JUMP = 1 << 2,
    CHECKERS_GIVEAWAY = 1 << 3,
    CHECKERS_MERGE_ROUTES = 1 << 4,
    CHECKERS_FLYING_KINGS = 1 << 5,
    CHECKERS_MEN_CAPTURE_BACKWARD = 1 << 6,
    CHECKERS_MEN_SPARE_KINGS = 1 << 7,
    CHECKERS_ORTHOGONAL_CAPTURES = 1 << 8,
    CHECKERS_PASS_FAR_ROW = 1 << 9,
    CHECKERS_CROWN_IN_CHAIN = 1 << 10,
    CHECKERS_BREAKTHROUGH = 1 << 11,
    CHECKERS_LIMIT_KING_MOVES = 1 << 12,
    /* Capture priorities, in the order in which they are applied. */
    CHECKERS_PREFER_MOST_PIECES = 1 << 13,
    CHECKERS_PREFER_MOST_VALUE = 1 << 14,
    CHECKERS_PREFER_WITH_KING = 1 << 15,
    CHECKERS_PREFER_MOST_KINGS = 1 << 16,
    CHECKERS_PREFER_KINGS_FIRST = 1 << 17
};

/* How a game ends: the values of checkers.Termination. */
enum {
    CHECKERS_NOT_OVER = 0,
    CHECKERS_END_NO_PIECES = 1,
    CHECKERS_END_BLOCKED = 2,
    CHECKERS_END_BREAKTHROUGH = 3,
    CHECKERS_END_REPETITION = 4,
    CHECKERS_END_NO_PROGRESS = 5,
    CHECKERS_END_ENDGAME_LIMIT = 6
};

/* A set of squares. Counting rows and columns from 0, with square 1 in row 0 and the numbers
 * rising with the column, a square's bit is (row * (size + 1) + column) / 2. A diagonal step
 * is then a shift by size / 2 or size / 2 + 1. Only 12x12 boards use `high`. */
typedef struct checkers_bits {
    uint64_t low, high;
} checkers_bits;

typedef struct checkers_position {
    checkers_bits pieces[2]; /* men and kings, by colour */
    checkers_bits kings;     /* of both colours */
    uint32_t turn;
    /* Under CHECKERS_LIMIT_KING_MOVES, by colour: the king that moved last, and how many steps
     * in a row it has made. Otherwise zero. */
    uint8_t streak_bit[2], streak_length[2];
} checkers_position;

typedef struct checkers_move {
    checkers_bits captured;
    uint8_t from_bit, to_bit;
    uint8_t jumps;  /* how many pieces it captures */
    uint8_t crowns; /* 1 if a man becomes a king */
    uint32_t route; /* opaque: tells the routes of one position apart */
} checkers_move;

/* The bits that a move visits, path[0] to path[jumps], and captures, in order. */
typedef struct checkers_route {
    uint8_t path[CHECKERS_MAX_PATH];
    uint8_t victims[CHECKERS_MAX_PATH];
} checkers_route;

/* The draw counters, in plies. They are zero at the start of a game. */
typedef struct checkers_clocks {
    uint16_t quiet;      /* since a man moved or a piece was captured */
    uint16_t endgame[5]; /* opaque */
} checkers_clocks;

/* What an evaluation function needs to know of a variant. Later versions may add fields. */
typedef struct checkers_info {
    uint32_t rules;
    int32_t size, squares;
    int32_t first_mover;
    int32_t low_side;          /* the colour that starts on square 1 and moves to higher bits */
    int32_t no_progress_plies; /* 0 where there is no such draw */
    checkers_bits board;
    checkers_bits far_row[2]; /* where each colour is crowned */
    uint8_t bit_of_square[CHECKERS_MAX_SQUARES + 1];
    uint8_t square_of_bit[CHECKERS_MAX_BITS]; /* 0 for a bit that is no square */
    uint8_t row_of_bit[CHECKERS_MAX_BITS];
    uint8_t column_of_bit[CHECKERS_MAX_BITS];
} checkers_info;

/* A rule set. It is immutable and lives as long as the interpreter. */
typedef struct checkers_variant checkers_variant;

typedef void (*checkers_route_visitor)(void *context, const checkers_move *move,
                                       const checkers_route *route);

typedef struct checkers_api {
    uint32_t version;

    /* These need no GIL, allocate nothing and are safe from any thread. */

    const checkers_info *(*info)(const checkers_variant *variant);
    void (*start)(const checkers_variant *variant, checkers_position *position);
    /* Writes the legal moves and returns their number. */
    int (*generate)(const checkers_variant *variant, const checkers_position *position,
                    checkers_move *moves, int capacity);
    /* The number of legal moves. Where routes are merged, more than 512 captures are
     * CHECKERS_ERROR_CAPACITY: use generate. */
    int (*count)(const checkers_variant *variant, const checkers_position *position);
    int (*has_capture)(const checkers_variant *variant, const checkers_position *position);
    /* Unchecked: `move` must come from generate or routes for `position`. `next` may be
     * `position`. It does not read move->route. */
    void (*apply)(const checkers_variant *variant, const checkers_position *position,
                  const checkers_move *move, checkers_position *next);
    /* Calls `visit` for every legal capture route, merged or not, and returns their number.
     * Where a chain is legal, they come in the order of generate. */
    int (*routes)(const checkers_variant *variant, const checkers_position *position,
                  checkers_route_visitor visit, void *context);
    /* Board.key: the pieces and the side to move. */
    uint64_t (*key)(const checkers_position *position);
    /* Whether the two count as one for repetition: the same pieces and side to move. */
    int (*same_position)(const checkers_position *first, const checkers_position *second);
    /* Advances the draw counters over one move. */
    void (*tick)(const checkers_variant *variant, const checkers_position *before,
                 const checkers_position *after, checkers_clocks *clocks);
    /* CHECKERS_END_NO_PROGRESS, CHECKERS_END_ENDGAME_LIMIT or CHECKERS_NOT_OVER. A position
     * without a legal move is decided whatever the clocks say. */
    int (*clock_draw)(const checkers_variant *variant, const checkers_clocks *clocks);
    /* For a position without a legal move: returns how the game ended and sets the winner. */
    int (*verdict)(const checkers_variant *variant, const checkers_position *position,
                   int *winner);
    /* Both write a terminated string and return its length. */
    int (*write_fen)(const checkers_variant *variant, const checkers_position *position,
                     char *text, size_t capacity);
    int (*move_text)(const checkers_variant *variant, const checkers_position *position,
                     const checkers_move *move, char *text, size_t capacity);
    const char *(*error_text)(int code);

    /* This needs no GIL and allocates its batches: one thread, no hash. */

    int (*perft)(const checkers_variant *variant, const checkers_position *position, int depth,
                 uint64_t *nodes);

    /* These take the GIL themselves. `message` may be NULL; otherwise it gets the cause of an
     * error, cut to `capacity` bytes. */

    int (*find_variant)(const char *name, const checkers_variant **variant, char *message,
                        size_t capacity);
    int (*read_fen)(const checkers_variant *variant, const char *fen, checkers_position *position,
                    char *message, size_t capacity);

    /* The caller holds the GIL. On failure a Python exception is set, and the result is
     * CHECKERS_ERROR_PYTHON or NULL. Objects are returned as new references. */

    /* Any of the three outputs may be NULL. */
    int (*from_board)(PyObject *board, const checkers_variant **variant,
                      checkers_position *position, checkers_clocks *clocks);
    PyObject *(*to_board)(const checkers_variant *variant, const checkers_position *position);
    /* Both check that the move is legal in `position`. */
    int (*from_move)(const checkers_variant *variant, const checkers_position *position,
                     PyObject *move, checkers_move *result);
    PyObject *(*to_move)(const checkers_variant *variant, const checkers_position *position,
                         const checkers_move *move);

    /* Like the first group, this needs no GIL and allocates nothing. */

    /* For random games: returns the number of legal moves, n, and if there is one writes the move
     * that generate puts at fraction * n / 2^32. More than 512 are CHECKERS_ERROR_CAPACITY. */
    int (*pick)(const checkers_variant *variant, const checkers_position *position,
                uint32_t fraction, checkers_move *move);
} checkers_api;

/* Returns the table, or NULL with ImportError set. */
static inline const checkers_api *checkers_import(void)
{
    const checkers_api *api = (const checkers_api *)PyCapsule_Import(CHECKERS_CAPSULE, 0);
    if (api != NULL && api->version < CHECKERS_API_VERSION) {
        PyErr_Format(PyExc_ImportError,
                     "this program needs version %d of the checkers native API, but the installed "
                     "fast-checkers has version %d: upgrade fast-checkers",
                     (int)CHECKERS_API_VERSION, (int)api->version);
        return NULL;
    }
    return api;
}

#ifdef __cplusplus
}
#endif

#endif
