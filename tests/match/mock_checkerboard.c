/* An engine on the CheckerBoard API that knows only the steps of men.
 * It prints what it is told, and `set mode X` makes it misbehave. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport) int __stdcall
#else
#define EXPORT int
#endif

enum { WHITE = 1, BLACK = 2, MAN = 4 };

static char mode[32];

EXPORT enginecommand(const char *command, char *reply) {
    fprintf(stderr, "command %s\n", command);
    if (!strcmp(command, "name")) return sprintf(reply, "Mock 1.0") > 0;
    if (!strcmp(command, "get gametype")) return sprintf(reply, "21") > 0;
    if (sscanf(command, "set mode %31s", mode) == 1) return 1;
    strcpy(reply, "?");
    return 0;
}

EXPORT getmove(int board[8][8], int color, double seconds, char *status, volatile int *play_now,
               int info, int more_info, void *move) {
    static int calls;
    int forward = color == BLACK ? 1 : -1, x, y, side;
    fprintf(stderr, "getmove %.3f %d\n", seconds, info);
    printf("done move=1-1\n");
    fflush(stdout);
    strcpy(status, "Eval: 25  Depth: 9/12  Speed 7 KN/s  Nodes: 1.50 kn");
    if (calls++) { /* the first call only warms it up */
        if (!strcmp(mode, "crash")) _Exit(9);
        if (!strcmp(mode, "idle")) return 3;
        while (!strcmp(mode, "slow") && !*play_now) continue;
    }
    for (x = 0; x < 8; x++)
        for (y = 1; y < 7; y++)
            for (side = x - 1; side <= x + 1; side += 2)
                if (board[x][y] == (color | MAN) && side >= 0 && side < 8 &&
                    !board[side][y + forward]) {
                    board[side][y + forward] = board[x][y];
                    if (strcmp(mode, "clone")) board[x][y] = 0;
                    return 3;
                }
    return 3;
}
