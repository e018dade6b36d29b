/* A count that goes breadth first through the calls on arrays: array_perft VARIANT FEN DEPTH.
 * A whole ply would not fit in memory, so each is taken a block at a time. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "libcheckers.h"

enum { BLOCK = 1024 }; /* their children stay in the cache */

static const checkers_variant *variant;
static checkers_position *plies[CHECKERS_MAX_DEPTH + 1];
static size_t capacities[CHECKERS_MAX_DEPTH + 1];

static void check(int result)
{
    if (result < 0) {
        fprintf(stderr, "array_perft: %s\n", checkers_error_text(result));
        exit(2);
    }
}

/* Writes the children to plies[depth], which grows until they fit, and returns their number. */
static size_t expand(const checkers_position *positions, size_t count, int depth)
{
    size_t written;
    int result;
    while ((result = checkers_expand_array(variant, positions, count, plies[depth], NULL,
                                           capacities[depth], &written)) == CHECKERS_ERROR_CAPACITY) {
        free(plies[depth]);
        capacities[depth] = 2 * written;
        plies[depth] = malloc(capacities[depth] * sizeof(checkers_position));
        check(plies[depth] ? 0 : CHECKERS_ERROR_MEMORY);
    }
    check(result);
    return written;
}

static uint64_t perft(const checkers_position *positions, size_t count, int depth)
{
    uint64_t leaves = 0;
    if (depth == 1) {
        check(checkers_count_array(variant, positions, count, &leaves));
        return leaves;
    }
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t children = expand(positions + first, count - first < BLOCK ? count - first : BLOCK, depth);
        leaves += perft(plies[depth], children, depth - 1);
    }
    return leaves;
}

int main(int argc, char **argv)
{
    checkers_position root;
    int depth = argc == 4 ? atoi(argv[3]) : 0;
    if (depth < 1 || depth > CHECKERS_MAX_DEPTH) {
        fprintf(stderr, "usage: array_perft VARIANT FEN DEPTH\n");
        return 2;
    }
    check(checkers_find_variant(argv[1], &variant, NULL, 0));
    check(checkers_read_fen(variant, argv[2], &root, NULL, 0));
    printf("%" PRIu64 "\n", perft(&root, 1, depth));
    return 0;
}
