// An axis turns values into slots. Histograms and searches differ only in theirs.
#ifndef AXIS_H
#define AXIS_H

#include "core/message.h"
#include "core/tallies.h"
#include "search/locate.h"

struct br_axis {
  br_arena *arena;
  dtype type;
  // The bins are slots [first_bin, first_bin + bins). NaN's slot is the last.
  uint32_t first_bin;
  uint32_t bins;
  uint32_t nan_slot;
  // A value's slot is the number of thresholds at or below it, if there is a finder.
  key *thresholds;
  size_t threshold_count;
  locator *finder;
  // TensorFlow's arithmetic: by `step` for counting, or else by `hi`.
  double lo;
  double hi;
  double step;
  // While a sorted row is added.
  size_t entries;
  bool left;
  double value_count;
};

// With room for `capacity` thresholds.
br_axis *new_axis(br_arena *arena, dtype type, size_t capacity);
// Adds a threshold for each edge that some value can reach: at or (`strict`) above it.
void add_edges(br_axis *self, const void *edges, size_t count, dtype edge_type, bool strict);
// Follows the last edge, and the setting of the slots.
br_axis *complete_axis(br_axis *self, double value_count);

void find_slots(const br_axis *self, uint32_t *slots, const void *values, size_t count);
void tensorflow_slots(const br_axis *self, uint32_t *slots, const double *values, size_t count);
// The same as find_slots and then add_slots, and faster.
void tally_values(const br_axis *self, uint32_t *slots, const void *values, size_t count,
                  const tallies *into);

void put_axis(writer *to, const br_axis *self);
br_axis *take_axis(reader *from, br_arena *arena, double value_count);

#endif
