// A locator counts the thresholds at or below each value: the step behind every search and every
// histogram.
#ifndef LOCATE_H
#define LOCATE_H

#include "core/lanes.h"

typedef struct locator locator;

DECLARE_KEYED(size_t, locator_bytes, size_t threshold_count, double value_count);
// Prepares to place about value_count values among ascending thresholds, which it borrows. NaN
// gets nan_rank, which is at least threshold_count.
DECLARE_KEYED(void, locator_init, locator *self, key *thresholds, size_t threshold_count,
              dtype type, uint32_t nan_rank, double value_count);
DECLARE_KEYED(void, locate, const locator *self, uint32_t *ranks, const void *values, size_t count);
// The same as locate and then tally, and faster.
DECLARE_KEYED(void, locate_and_tally, const locator *self, uint32_t *ranks, const void *values,
              size_t count, uint64_t *counts, size_t sub_stride);

#endif
