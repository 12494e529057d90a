// Quantiles of keys that are all in memory: a short row, or a group.
#include "select/quantile.h"
#include "select/weighted_targets.h"
#include "sort/sort.h"

// With fewer keys than this for each quantile, a sort is quicker than selecting their ranks.
enum { KEYS_PER_QUANTILE = 16 };

struct selector {
  br_arena *arena;
  br_query *query;
  dtype type;
  bool are_floats;
  key *spare;
  // What to select, which is reused while runs have the same number of values.
  size_t total;
  size_t rank_count;
  uint64_t *listed;
  uint32_t *ranks;
  uint32_t *places;
  double *fractions;  // Of each quantile's rank.
  key *found;
};

static bool sorts(const br_query *query, size_t count) {
  return query->count > 2 && count / KEYS_PER_QUANTILE < query->count;
}

selector *new_selector(br_arena *arena, br_query *query, dtype type, size_t longest_run,
                       bool are_floats) {
  selector *self = NEW_ARRAY(arena, selector, 1);
  *self = (selector){.arena = arena, .query = query, .type = type, .are_floats = are_floats};
  self->spare = br_alloc(arena, (double)longest_run * (double)key_size(type));
  if (sorts(query, longest_run)) return self;
  const size_t most = 2 * query->count;
  ascending_order(query);
  self->listed = NEW_ARRAY(arena, uint64_t, most);
  self->ranks = NEW_ARRAY(arena, uint32_t, most);
  self->places = NEW_ARRAY(arena, uint32_t, most);
  self->fractions = NEW_ARRAY(arena, double, query->count);
  self->found = NEW_ARRAY(arena, int64_t, most);
  return self;
}

static void list_selector_ranks(selector *self, size_t total) {
  br_query *query = self->query;
  self->total = total;
  self->rank_count = list_ranks(self->listed, 0, self->places, query, total);
  for (size_t i = 0; i < self->rank_count; i++) self->ranks[i] = (uint32_t)self->listed[i];
  for (size_t i = 0; i < query->count; i++) {
    self->fractions[i] = rank_of_quantile(total, query->q[i], query->rule).weight;
  }
}

static size_t count_missing(const selector *self, const key *keys, size_t count) {
  const dtype type = self->type;
  if (self->are_floats) return BY_KEYS(type, count_wide_nans, keys, count);
  return is_floating(type) ? BY_KEYS(type, count_equal, keys, count, number_keys(type).hi + 1) : 0;
}

void quantiles_of_keys(selector *self, double *out, size_t stride, key *keys, const double *weights,
                       size_t count) {
  const br_query *query = self->query;
  const dtype type = self->type;
  if (weights) {
    target_set search = {
        .arena = self->arena, .type = type, .query = self->query, .group_count = 1};
    weighted_quantiles(&search, out, stride, keys, weights, count);
    return;
  }
  // NaN sorts last, so ranks among the numbers need no other care.
  const size_t total = count - count_missing(self, keys, count);
  if (total == 0) {
    for (size_t i = 0; i < query->count; i++) out[i * stride] = NAN;
  } else if (sorts(query, count)) {
    BY_KEYS(type, sort_keys, keys, self->spare, count);
    for (size_t i = 0; i < query->count; i++) {
      const quantile_rank at = rank_of_quantile(total, query->q[i], query->rule);
      out[i * stride] = blend_keys(key_at(keys, (size_t)at.low, type),
                                   key_at(keys, (size_t)upper_rank(at), type), at.weight, type);
    }
  } else {
    if (total != self->total) list_selector_ranks(self, total);
    BY_KEYS(type, select_in_rows, self->found, keys, self->spare, 1, count, self->ranks,
            self->rank_count, self->are_floats);
    for (size_t i = 0; i < query->count; i++) {
      out[i * stride] =
          blend_keys(key_at(self->found, self->places[2 * i], type),
                     key_at(self->found, self->places[2 * i + 1], type), self->fractions[i], type);
    }
  }
}
