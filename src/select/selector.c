// Quantiles of keys that are all in memory: a short row, or a group.
#include "select/quantile.h"
#include "select/weighing.h"
#include "sort/sort.h"

// With fewer keys than this for each quantile, a sort is quicker than selecting their ranks.
enum { KEYS_PER_QUANTILE = 16 };

struct selector {
  br_arena *arena;
  br_goal *goal;
  dtype type;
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

static bool sorts(const br_goal *goal, size_t count) {
  return goal->count > 2 && count / KEYS_PER_QUANTILE < goal->count;
}

selector *new_selector(br_arena *arena, br_goal *goal, dtype type, size_t longest_run) {
  selector *self = NEW_ARRAY(arena, selector, 1);
  *self = (selector){.arena = arena, .goal = goal, .type = type};
  self->spare = br_alloc(arena, (double)longest_run * (double)key_size(type));
  if (sorts(goal, longest_run)) return self;
  const size_t most = 2 * goal->count;
  ascending_order(goal);
  self->listed = NEW_ARRAY(arena, uint64_t, most);
  self->ranks = NEW_ARRAY(arena, uint32_t, most);
  self->places = NEW_ARRAY(arena, uint32_t, most);
  self->fractions = NEW_ARRAY(arena, double, goal->count);
  self->found = NEW_ARRAY(arena, int64_t, most);
  return self;
}

static void aim_at(selector *self, size_t total) {
  br_goal *goal = self->goal;
  self->total = total;
  self->rank_count = list_ranks(self->listed, 0, self->places, goal, total);
  for (size_t i = 0; i < self->rank_count; i++) self->ranks[i] = (uint32_t)self->listed[i];
  for (size_t i = 0; i < goal->count; i++) {
    self->fractions[i] = fractional_rank((double)total, goal->q[i], goal->rule);
  }
}

void quantiles_of_keys(selector *self, double *out, size_t stride, key *keys, const double *weights,
                       size_t count) {
  const br_goal *goal = self->goal;
  const dtype type = self->type;
  if (weights) {
    narrowing search = {.arena = self->arena, .type = type, .goal = self->goal, .group_count = 1};
    weigh_run(&search, out, stride, keys, weights, count);
    return;
  }
  // NaN sorts last, so ranks among the numbers need no other care.
  const size_t total =
      count -
      (is_floating(type) ? BY_KEYS(type, count_equal, keys, count, number_keys(type).hi + 1) : 0);
  if (total == 0) {
    for (size_t i = 0; i < goal->count; i++) out[i * stride] = NAN;
  } else if (sorts(goal, count)) {
    BY_KEYS(type, sort_keys, keys, self->spare, count);
    for (size_t i = 0; i < goal->count; i++) {
      const double rank = fractional_rank((double)total, goal->q[i], goal->rule);
      out[i * stride] = blend_keys(key_at(keys, (size_t)rank, type),
                                   key_at(keys, (size_t)ceil(rank), type), rank, type);
    }
  } else {
    if (total != self->total) aim_at(self, total);
    BY_KEYS(type, select_ranks, self->found, keys, self->spare, count, self->ranks,
            self->rank_count);
    for (size_t i = 0; i < goal->count; i++) {
      out[i * stride] =
          blend_keys(key_at(self->found, self->places[2 * i], type),
                     key_at(self->found, self->places[2 * i + 1], type), self->fractions[i], type);
    }
  }
}
