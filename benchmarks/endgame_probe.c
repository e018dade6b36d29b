/* Probes the positions on standard input, a FEN on each line, and prints the sum of their results
 * and the probes for each second of CPU time. Usage: endgame_probe VARIANT FOLDER ROUNDS */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "libcheckers.h"

enum { MOST_POSITIONS = 1 << 21 };

static checkers_position positions[MOST_POSITIONS];

static int fail(const char *message)
{
    fprintf(stderr, "%s\n", message);
    return 1;
}

int main(int count, char **arguments)
{
    const checkers_variant *variant;
    checkers_endgames *endgames;
    char fen[CHECKERS_MAX_TEXT], message[1024];
    int known = 0;

    if (count != 4)
        return fail("usage: endgame_probe VARIANT FOLDER ROUNDS");
    if (checkers_find_variant(arguments[1], &variant, message, sizeof message) < 0 ||
        checkers_endgames_open(variant, arguments[2], &endgames, message, sizeof message) < 0)
        return fail(message);
    while (known < MOST_POSITIONS && fgets(fen, sizeof fen, stdin))
        if (checkers_read_fen(variant, fen, &positions[known++], message, sizeof message) < 0)
            return fail(message);

    for (int round = atoi(arguments[3]); round > 0; round--) {
        const clock_t began = clock();
        long sum = 0;
        for (int number = 0; number < known; number++) {
            int wdl, error = checkers_probe_wdl(endgames, &positions[number], &wdl);
            if (error)
                return fail(checkers_error_text(error));
            sum += wdl;
        }
        printf("%ld %.0f\n", sum, known * (double)CLOCKS_PER_SEC / (double)(clock() - began + 1));
    }
    checkers_endgames_close(endgames);
    return 0;
}
