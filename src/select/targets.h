// The ranks that a selection seeks, and what is known of their keys so far.
#ifndef TARGETS_H
#define TARGETS_H

#include "select/exact_sum.h"
#include "select/quantile.h"

// Keys of one group that are known to hold some consecutive targets.
typedef struct {
  interval keys;
  uint32_t group;
  uint64_t count;
  size_t first_target;
  size_t target_count;
} candidate_range;

// A target is one rank in one group. They are in order of group and then of rank.
typedef struct {
  br_arena *arena;
  dtype type;
  br_query *query;
  size_t group_count;  // At least 1.
  uint64_t *totals;    // For each group, the values that ranks are among.
  uint32_t *places;    // For each group and each q, its two targets.
  size_t target_count;
  uint64_t *ranks;  // Of a target that is not found yet, within its candidate range.
  int64_t *found;
  // What the next pass must look into.
  candidate_range *candidates;
  size_t candidate_count;
  // With weights, a target is the first key at which the cumulative weight exceeds its threshold.
  // `below` has the weight of its group below its candidate range.
  digit_span span;
  digit *thresholds;
  digit *below;
} target_set;

INLINE double max_targets(const target_set *self) {
  return 2.0 * (double)self->query->count * (double)self->group_count;
}

void allocate_targets(target_set *self);
// Lists the targets of a group of so many values.
void list_targets(target_set *self, uint32_t group, uint64_t total);
// Once every target is found, writes quantile i of each group to out[i * stride + group].
void blend_found(const target_set *self, double *out, size_t stride);

#endif
