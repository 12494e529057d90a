// Leaders are the best k of a stream of values, with their indices.
#ifndef LEADERS_H
#define LEADERS_H

#include "core/lanes.h"

typedef struct leaders leaders;
// `batch` is the most that one leaders_add brings.
DECLARE_KEYED(double, leaders_bytes, size_t k, size_t batch);
DECLARE_KEYED(void, leaders_init, leaders *self, br_arena *arena, size_t k, size_t batch,
              dtype type, bool largest);
// Offers values, the first of which has index `first`; those clear in `valid` (or null) are
// skipped.
DECLARE_KEYED(void, leaders_add, leaders *self, const void *values, const uint8_t *valid,
              size_t count, uint32_t first);
// Writes the best, NaN last or not at all, and returns their number. Starts afresh.
DECLARE_KEYED(size_t, leaders_finish, leaders *self, key *keys, uint32_t *indices, bool with_nan);
// The best k of each row, NaN last.
DECLARE_KEYED(void, leaders_of_rows, leaders *self, key *best, uint32_t *indices,
              const void *values, size_t rows, size_t width);

#endif
