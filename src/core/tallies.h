// A count, or a sum of weights, for each slot: a bin, or a place for values outside the bins.
#ifndef TALLIES_H
#define TALLIES_H

#include "core/message.h"

typedef struct {
  union {
    uint64_t *counts;
    double *sums;
  };
  size_t slot_count;
  size_t sub_stride;  // If not 0, the counts are in sub-histograms this far apart.
  bool weighted;
} tallies;

tallies new_tallies(br_arena *arena, size_t slot_count, bool weighted, double expected_rows);
// `weights` is null unless the tallies are weighted.
void add_slots(const tallies *self, const uint32_t *slots, const double *weights, size_t count);
// Gathers all the counts into the first table. More may be added afterwards.
void gather_tallies(const tallies *self);
// Gathers, and converts in place.
double *tallies_as_doubles(const tallies *self);

// The first `slot_count` slots, of `row_count` rows.
void put_tallies(writer *to, const tallies *self, size_t slot_count);
void take_tallies(reader *from, const tallies *self, size_t slot_count, uint64_t row_count);

#endif
