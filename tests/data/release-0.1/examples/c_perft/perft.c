/* A stand-alone C program on the native API: perft VARIANT FEN DEPTH, where FEN may be "start".
 * Python is started once, to hand over the table, and takes no part in the count. */
#include "checkers.h" /* first, as it includes Python.h */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MOVES = 256 };

static const checkers_api *api;
static const checkers_variant *variant;

static void fail(const char *message)
{
    fprintf(stderr, "perft: %s\n", message);
    exit(2);
}

static int checked(int result)
{
    if (result < 0)
        fail(api->error_text(result));
    return result;
}

static uint64_t perft(const checkers_position *position, int depth)
{
    checkers_move moves[MAX_MOVES];
    checkers_position child;
    uint64_t nodes = 0;
    int count = checked(api->generate(variant, position, moves, MAX_MOVES));
    if (depth == 1)
        return (uint64_t)count;
    for (int index = 0; index < count; index++) {
        api->apply(variant, position, &moves[index], &child);
        if (depth == 2)
            nodes += (uint64_t)checked(api->count(variant, &child));
        else
            nodes += perft(&child, depth - 1);
    }
    return nodes;
}

/* build.py defines PYTHON: the interpreter whose environment has fast-checkers. */
static void start_python(void)
{
    PyConfig config;
    PyStatus status;
    PyConfig_InitPythonConfig(&config);
    config.install_signal_handlers = 0; /* Ctrl-C ends the program */
    status = PyConfig_SetBytesString(&config, &config.program_name, PYTHON);
    if (!PyStatus_Exception(status))
        status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    if (PyStatus_Exception(status))
        Py_ExitStatusException(status);
}

int main(int argc, char **argv)
{
    char message[CHECKERS_MAX_TEXT], *rest = NULL;
    checkers_position position;
    long depth = argc == 4 ? strtol(argv[3], &rest, 10) : 0;
    if (depth < 1 || depth > CHECKERS_MAX_DEPTH || *rest != '\0')
        fail("give a variant, a FEN or \"start\", and a depth from 1 to 128");

    start_python();
    api = checkers_import();
    if (api == NULL) {
        PyErr_Print();
        return 2;
    }
    PyThreadState *python = PyEval_SaveThread(); /* from here on, any thread may call the table */

    if (api->find_variant(argv[1], &variant, message, sizeof message) < 0)
        fail(message);
    if (strcmp(argv[2], "start") == 0)
        api->start(variant, &position);
    else if (api->read_fen(variant, argv[2], &position, message, sizeof message) < 0)
        fail(message);
    printf("%" PRIu64 "\n", perft(&position, (int)depth));

    PyEval_RestoreThread(python);
    return Py_FinalizeEx() < 0 ? 2 : 0;
}
