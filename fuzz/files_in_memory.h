/* Stands in for the library's mapping.h. In a mapped file, no sanitizer sees a read past the end. */
#define CHECKERS_MAPPING_H

#include <stdint.h>
#include <stdlib.h>

enum { FILE_MAPPED, FILE_ABSENT };

/* Of endgame.c. NULL if there is no such file. */
extern "C" uint8_t *copy_of_file(const char *path, uint64_t *length);

static inline int map_file(const char *path, const uint8_t **start, uint64_t *length)
{
    return (*start = copy_of_file(path, length)) ? FILE_MAPPED : FILE_ABSENT;
}

static inline void unmap_file(const uint8_t *start, uint64_t)
{
    free((void *)start);
}
