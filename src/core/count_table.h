// A count table has a counter for every value of an 8- or 16-bit type, in the integers' order. Bins
// and ranks are then worked out for each counter instead of for each element.
#ifndef COUNT_TABLE_H
#define COUNT_TABLE_H

#include "core/arena.h"
#include "core/lanes.h"

typedef struct count_table count_table;

INLINE size_t count_table_size(dtype type) { return element_size(type) == 1 ? 256 : 65536; }

// Whether there are enough values to pay for the counters.
INLINE bool count_table_pays(dtype type, double rows) {
  return element_size(type) <= 2 && rows >= 2.0 * (double)count_table_size(type);
}

// Counting is so quick that it needs longer batches than other work.
INLINE size_t count_table_batch(dtype type) { return 24576 / element_size(type); }

// With 2 to 4 channels, row i belongs to channel i % channels.
count_table *new_count_table(br_arena *arena, dtype type, size_t channels, double expected_rows);
void add_to_count_table(count_table *self, const void *values, size_t count, uint64_t first_row);
// Adds a channel's counters to `counts`, and clears them.
void drain_count_table(count_table *self, size_t channel, uint64_t *counts);

// Gives `take` every value that occurred and how often, in blocks, and clears the counters.
typedef void count_table_visitor(void *context, const void *values, const uint64_t *counts,
                                 size_t count);
void visit_count_table(count_table *self, count_table_visitor *take, void *context);

#endif
