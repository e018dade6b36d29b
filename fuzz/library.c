/* libFuzzer's harness for libcheckers. An input's lines are a variant, a FEN and then moves. */
#include <stdlib.h>
#include <string.h>

#include "libcheckers.h"

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

enum { MOST_PIECES = 20 }; /* more can take the search a second, which slows the fuzzer */

/* A copy of exactly the line's size, so that the sanitizer sees a read past its end. */
static char *next_line(const char **text, const char *end)
{
    const char *stop = (const char *)memchr(*text, '\n', (size_t)(end - *text));
    size_t length = (size_t)((stop ? stop : end) - *text);
    char *line = (char *)calloc(length + 1, 1);
    memcpy(line, *text, length);
    *text = stop ? stop + 1 : end;
    return line;
}

static int explained(int result, const char *message)
{
    REQUIRE(result >= 0 || *message);
    for (; result < 0 && *message; message++)
        REQUIRE(*message >= ' ' && *message <= '~');
    return result;
}

static void play(const checkers_variant *variant, checkers_game *game, const char *line)
{
    const checkers_position *position = checkers_game_position(game);
    char text[CHECKERS_MAX_TEXT];
    checkers_position reread;
    checkers_move move, again;
    REQUIRE(checkers_write_fen(variant, position, text, sizeof text) > 0);
    REQUIRE(checkers_read_fen(variant, text, &reread, NULL, 0) == 0);
    REQUIRE(checkers_same_position(position, &reread));
    checkers_parse_square(variant, line);
    if (explained(checkers_parse_move(variant, position, line, &move, text, 40), text) < 0)
        return;
    REQUIRE(checkers_move_text(variant, position, &move, text, sizeof text) > 0);
    REQUIRE(checkers_parse_move(variant, position, text, &again, NULL, 0) == 0);
    REQUIRE(memcmp(&move, &again, sizeof move) == 0 && checkers_game_push(game, &move) == 0);
    checkers_game_outcome(game, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data, *end = text + size;
    char message[1024], *name = next_line(&text, end), *fen = next_line(&text, end);
    const checkers_variant *variant, *again;
    checkers_game *game = NULL;
    if (explained(checkers_find_variant(name, &variant, message, sizeof message), message) == 0) {
        REQUIRE(checkers_variant_text(variant, message, sizeof message) > 0);
        REQUIRE(checkers_find_variant(message, &again, NULL, 0) == 0 && again == variant);
        explained(checkers_game_from_fen(variant, fen, &game, message, sizeof message), message);
    }
    while (game && text < end) {
        const checkers_position *position = checkers_game_position(game);
        char *line = next_line(&text, end);
        if (checkers_bits_count(checkers_bits_or(position->pieces[0], position->pieces[1])) <= MOST_PIECES)
            play(variant, game, line);
        free(line);
    }
    checkers_game_free(game);
    free(name);
    free(fen);
    return 0;
}
