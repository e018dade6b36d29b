/* A recursive perft on libcheckers.
 *
 *     cc -O2 perft.c $(checkers config --cflags --libs) -o perft
 *     ./perft american start 11
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "libcheckers.h"

enum { MAX_MOVES = 256 };

static const checkers_variant *variant;

static void fail(const char *message)
{
    fprintf(stderr, "perft: %s\n", message);
    exit(2);
}

static int checked(int result)
{
    if (result < 0)
        fail(checkers_error_text(result));
    return result;
}

static uint64_t perft(const checkers_position *position, int depth)
{
    checkers_move moves[MAX_MOVES];
    checkers_position child;
    uint64_t nodes = 0;
    int count = checked(checkers_generate(variant, position, moves, MAX_MOVES));
    if (depth == 1)
        return (uint64_t)count;
    for (int index = 0; index < count; index++) {
        checkers_apply(variant, position, &moves[index], &child);
        if (depth == 2)
            nodes += (uint64_t)checked(checkers_count(variant, &child));
        else
            nodes += perft(&child, depth - 1);
    }
    return nodes;
}

int main(int argc, char **argv)
{
    char message[CHECKERS_MAX_TEXT], *rest = NULL;
    checkers_position position;
    long depth = argc == 4 ? strtol(argv[3], &rest, 10) : 0;
    if (depth < 1 || depth > CHECKERS_MAX_DEPTH || *rest != '\0')
        fail("give a variant, a FEN or \"start\", and a depth from 1 to 128");

    if (checkers_find_variant(argv[1], &variant, message, sizeof message) < 0)
        fail(message);
    if (strcmp(argv[2], "start") == 0)
        checkers_start(variant, &position);
    else if (checkers_read_fen(variant, argv[2], &position, message, sizeof message) < 0)
        fail(message);
    printf("%" PRIu64 "\n", perft(&position, (int)depth));
    return 0;
}
