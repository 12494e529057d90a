// A census has a counter for every value of an 8- or 16-bit type, in the integers' order. Bins and
// ranks are then worked out for each counter instead of for each element.
#ifndef CENSUS_H
#define CENSUS_H

#include "core/arena.h"
#include "core/lanes.h"

typedef struct census census;

INLINE size_t census_size(dtype type) { return element_size(type) == 1 ? 256 : 65536; }

// Whether there are enough values to pay for the counters.
INLINE bool census_pays(dtype type, double rows) {
  return element_size(type) <= 2 && rows >= 2.0 * (double)census_size(type);
}

// Counting is so quick that it needs longer batches than other work.
INLINE size_t census_batch(dtype type) { return 24576 / element_size(type); }

// With 2 to 4 channels, row i belongs to channel i % channels.
census *new_census(br_arena *arena, dtype type, size_t channels);
void add_to_census(census *self, const void *values, size_t count, uint64_t first_row);
// Adds a channel's counters to `counts`, and clears them.
void drain_census(census *self, size_t channel, uint64_t *counts);

// Gives `take` every value that occurred and how often, in blocks, and clears the counters.
typedef void census_visitor(void *context, const void *values, const uint64_t *counts,
                            size_t count);
void visit_census(census *self, census_visitor *take, void *context);

#endif
