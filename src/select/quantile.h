// What a selection seeks, and quantiles of keys that are all in memory.
#ifndef QUANTILE_H
#define QUANTILE_H

#include "core/arena.h"
#include "core/lanes.h"
#include "select/quickselect.h"
#include "select/select.h"

// Some quantiles of the numbers, or else one rank among all the values, with NaN the largest.
struct br_query {
  br_arena *arena;
  const double *q;  // In the order that results have. Null for a rank.
  size_t count;
  method rule;
  uint64_t rank;
  const uint32_t *order;  // See ascending_order.
};

// The indices of the query's q, from the lowest q up. The first call allocates.
const uint32_t *ascending_order(br_query *query);

// Where a quantile lies: at the rank `low`, from 0, and `weight` of the way to the next value.
typedef struct {
  uint64_t low;
  double weight;  // Below 1.
} quantile_rank;

// Among `total` values, at least one. A rank within rounding error of a whole number or a half is
// that number.
quantile_rank rank_of_quantile(uint64_t total, double q, method rule);

INLINE uint64_t upper_rank(quantile_rank at) { return at.low + (at.weight > 0); }

// Linear interpolation, without overflow.
double blend(double low, double high, double weight);
double blend_keys(int64_t low, int64_t high, double weight, dtype type);

// Appends to the distinct ascending `ranks` those that the quantiles of `total` values lie between,
// and returns their new number. places[2 * i] and the next are where q[i]'s two are.
size_t list_ranks(uint64_t *ranks, size_t listed, uint32_t *places, br_query *query,
                  uint64_t total);

// Scratch memory for the quantiles of any number of runs of keys.
typedef struct selector selector;
// For one quantile without weights, the runs may be floats instead; see select_in_rows.
selector *new_selector(br_arena *arena, br_query *query, dtype type, size_t longest_run,
                       bool are_floats);
// Writes quantile i of the keys that are not NaN to out[i * stride]. Overwrites the keys.
// `weights` is null, or else they are positive and no key is NaN.
void quantiles_of_keys(selector *self, double *out, size_t stride, key *keys, const double *weights,
                       size_t count);

#endif
