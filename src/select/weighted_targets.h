// Weighted selection. A target is then a threshold, and its answer is the first key at which the
// cumulative weight of its group exceeds that.
#ifndef WEIGHTED_TARGETS_H
#define WEIGHTED_TARGETS_H

#include "select/targets.h"
#include "select/weight_histogram.h"

// Consecutive parts of a candidate range: how many keys each has, and their slots in a weight
// histogram.
typedef struct {
  const uint64_t *counts;
  size_t count;
  const weight_histogram *sums;
  size_t first_slot;
} parts;

// Allocates the thresholds. It follows allocate_targets.
void allocate_weighted_targets(target_set *self, digit_span of);
// Lists the targets of a group that these parts make up.
void list_weighted_targets(target_set *self, uint32_t group, parts all);
// Gives each of a candidate range's targets the first rank of the part that it lies in.
void rank_by_weight(target_set *self, candidate_range whole, parts cut);
// Finds a candidate range's targets by sorting all of its keys.
void select_kept_by_weight(target_set *self, candidate_range whole, const key *keys,
                           const double *weights);
// The quantiles of keys that are all in memory. `self` has no targets yet.
void weighted_quantiles(target_set *self, double *out, size_t stride, const key *keys,
                        const double *weights, size_t count);

#endif
