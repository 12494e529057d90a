// Quantiles by group: a counting sort makes each group's keys one run, in which quickselect works.
#include "core/reduction.h"
#include "group/group.h"
#include "select/quantile.h"

typedef struct {
  br_reduction base;
  br_query *query;
  uint32_t *starts;  // Of each run, and then the end of the last.
  uint32_t *ends;    // Of what each run holds so far.
  key *runs;
  double *weights;  // One for each key, or null.
} grouped_keys;

#define FOUR_AT_A_TIME _Pragma("clang loop unroll_count(4) vectorize(disable)")

static void scatter(void *out, const uint32_t *places, const void *in, size_t count, size_t size) {
  if (size == 8) {
    FOUR_AT_A_TIME for (size_t i = 0; i < count; i++)((uint64_t *)out)[places[i]] =
        ((const uint64_t *)in)[i];
  } else {
    FOUR_AT_A_TIME for (size_t i = 0; i < count; i++)((uint32_t *)out)[places[i]] =
        ((const uint32_t *)in)[i];
  }
}

static void feed(br_reduction *base, const rows *batch) {
  const grouped_keys *self = (grouped_keys *)base;
  const dtype type = base->base.type;
  uint32_t *ends = self->ends;
  int64_t keys[PADDED_BLOCK];
  for (size_t start = 0; start < batch->count; start += BLOCK) {
    const size_t count = min_size(BLOCK, batch->count - start);
    // The places are found first, so that the stores' cache misses hold up nothing.
    uint32_t *places = batch->groups + start;
    FOUR_AT_A_TIME for (size_t i = 0; i < count; i++) places[i] = ends[places[i]]++;
    BY_KEYS(type, to_keys, keys, element_at(batch->values, start, type), count, type);
    scatter(self->runs, places, keys, count, key_size(type));
    if (self->weights)
      scatter(self->weights, places, batch->weights + start, count, sizeof(double));
  }
}

static void finish(br_reduction *base) {
  const grouped_keys *self = (grouped_keys *)base;
  br_arena *arena = base->base.arena;
  const dtype type = base->base.type;
  const size_t groups = base->group_count;
  size_t longest = 0;
  for (size_t i = 0; i < groups; i++) {
    longest = max_size(longest, self->ends[i] - self->starts[i]);
  }
  selector *quantiles = new_selector(arena, self->query, type, longest, false);
  for (size_t i = 0; i < groups; i++) {
    const size_t start = self->starts[i];
    quantiles_of_keys(quantiles, (double *)base->results[0].data + i, groups,
                      key_address(self->runs, start, type),
                      self->weights ? self->weights + start : NULL, self->ends[i] - start);
  }
}

static const steps group_quantile_steps = {
    .size = sizeof(grouped_keys), .weights_do = &WEIGHTS_REPEAT, .feed = feed, .finish = finish};

br_reduction *begin_group_quantiles(br_arena *arena, br_query *query, dtype type,
                                    const double *counts, size_t group_count, bool weighted) {
  grouped_keys *self = new_reduction(arena, &group_quantile_steps, type, INFINITY);
  self->base.group_count = group_count;
  self->base.has_weights = weighted;
  self->query = query;
  double *results = NEW_ARRAY(arena, double, (double)query->count *(double)group_count);
  self->base.results[0] = (br_array){results, query->count * group_count};
  uint32_t *starts = self->starts = NEW_ARRAY(arena, uint32_t, group_count + 1);
  starts[0] = 0;
  for (size_t i = 0; i < group_count; i++) starts[i + 1] = starts[i] + (uint32_t)counts[i];
  self->ends = alloc_copy(arena, starts, group_count * sizeof *starts);
  self->runs = br_alloc(arena, (double)starts[group_count] * (double)key_size(type));
  if (weighted) self->weights = NEW_ARRAY(arena, double, starts[group_count]);
  return &self->base;
}

const br_array *br_group_quantiles(br_call *call, const double *q, size_t q_count, method rule,
                                   const double *counts, size_t group_count) {
  if (group_count == 0) return NO_RESULTS;
  br_query *query = quantile_query(call->arena, q, q_count, rule);
  return run_reduction(call, begin_group_quantiles(call->arena, query, values_type(call), counts,
                                                   group_count, has_column(call, ROLE_WEIGHTS)));
}
