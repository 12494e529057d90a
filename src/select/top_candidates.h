// The best k of a stream of values, with their indices.
#ifndef TOP_CANDIDATES_H
#define TOP_CANDIDATES_H

#include "core/lanes.h"

typedef struct top_candidates top_candidates;
// `batch` is the most values that one top_candidates_add brings.
DECLARE_KEYED(double, top_candidates_bytes, size_t k, size_t batch);
DECLARE_KEYED(void, top_candidates_init, top_candidates *self, br_arena *arena, size_t k,
              size_t batch, dtype type, bool largest);
// Offers values, the first of which has index `first`; those clear in `valid` (or null) are
// skipped.
DECLARE_KEYED(void, top_candidates_add, top_candidates *self, const void *values,
              const uint8_t *valid, size_t count, uint32_t first);
// Writes the best, NaN last or not at all, and returns their number. Starts afresh.
DECLARE_KEYED(size_t, top_candidates_finish, top_candidates *self, key *keys, uint32_t *indices,
              bool with_nan);
// The best k of each row, NaN last.
DECLARE_KEYED(void, top_k_of_rows, top_candidates *self, key *best, uint32_t *indices,
              const void *values, size_t rows, size_t width);

#endif
