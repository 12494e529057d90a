// A bin mapper turns values into slots. Histograms and searches differ only in theirs.
#ifndef BIN_MAPPER_H
#define BIN_MAPPER_H

#include "core/tallies.h"
#include "search/locate.h"

typedef struct bin_mapper bin_mapper;

struct bin_mapper {
  br_arena *arena;
  dtype type;
  // The bins are slots [first_bin, first_bin + bins). NaN's slot is the last.
  uint32_t first_bin;
  uint32_t bins;
  uint32_t nan_slot;
  // A value's slot is the number of thresholds at or below it, if there is a locator.
  key *thresholds;
  size_t threshold_count;
  locator *locator;
  // Otherwise a formula gives it, from these.
  void (*formula)(const bin_mapper *self, uint32_t *slots, const double *values, size_t count);
  double lo;
  double hi;
  double step;
};

// What an edge or an end is to floats of up to 32 bits, so that a float32 0.7 lies on the edge 0.7.
INLINE double as_float32_edge(double edge) {
  const float rounded = (float)edge;
  return rounded == 0 || isinf(rounded) ? edge : rounded;
}

INLINE bool is_narrow_float(dtype type) { return is_floating(type) && type != DTYPE_FLOAT64; }

// With room for `capacity` thresholds.
bin_mapper *new_mapper(br_arena *arena, dtype type, size_t capacity);
// Adds a threshold for each edge that some value can reach: at or (`strict`) above it. With
// `narrow`, each is read by as_float32_edge.
void add_edges(bin_mapper *self, const void *edges, size_t count, dtype edge_type, bool strict,
               bool narrow);
// Follows the last edge, and the setting of the slots. It is tuned for about `value_count` values.
bin_mapper *complete_mapper(bin_mapper *self, double value_count);

void find_slots(const bin_mapper *self, uint32_t *slots, const void *values, size_t count);
// The same as find_slots and then add_slots, and faster.
void tally_values(const bin_mapper *self, uint32_t *slots, const void *values, size_t count,
                  const tallies *into);

#endif
