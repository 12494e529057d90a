// Narrowing by weight. A target is then an amount, and its answer is the first key at which the
// group's weights add up to more than that.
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

// Allocates the targets. It follows `make_room`.
void allocate_weighted_targets(target_set *self, digit_span of);
// Lists the targets of a group that these parts make up.
void list_weighted_targets(target_set *self, uint32_t group, parts all);
// Gives each of a candidate range's targets the first rank of the part that it lies in.
void rank_by_weight(target_set *self, candidate_range whole, parts cut);
// Settles a candidate range's targets from all of its keys.
void select_kept_by_weight(target_set *self, candidate_range whole, const key *keys,
                           const double *weights);
// The quantiles of keys that are all in memory, by a narrowing that has not started.
void weighted_quantiles(target_set *self, double *out, size_t stride, const key *keys,
                        const double *weights, size_t count);

#endif
