// A locator counts the thresholds at or below each value: the step behind every search and every
// histogram.
#ifndef LOCATE_H
#define LOCATE_H

#include "core/pair_table.h"

typedef struct locator locator;

enum { PAIRED_GROUP = 32 };  // Values that are counted in pairs at a time.

DECLARE_KEYED(size_t, locator_bytes, size_t threshold_count, double value_count);
// Prepares to place about value_count values among ascending thresholds, which it borrows. NaN
// gets nan_rank, which is at least threshold_count.
DECLARE_KEYED(void, locator_init, locator *self, key *thresholds, size_t threshold_count,
              dtype type, uint32_t nan_rank, double value_count);
DECLARE_KEYED(void, locate, const locator *self, uint32_t *ranks, const void *values, size_t count);
// The same as locate and then tally, and faster.
DECLARE_KEYED(void, locate_and_tally, const locator *self, uint32_t *ranks, const void *values,
              size_t count, uint64_t *counts, size_t sub_stride);
// Whether count_pairs can serve a locator of at most MAX_PAIR_SIDE ranks.
DECLARE_KEYED(bool, can_count_pairs, const locator *self);
// Counts whole groups of values, up to the first with a NaN or an uncertain rank. Returns how many
// values that was. `room` takes half as many words as there are values.
DECLARE_KEYED(size_t, count_pairs, const locator *self, uint32_t *room, const key *reals,
              size_t count, const pair_table *into);

#endif
