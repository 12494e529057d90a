#include "select/targets.h"

void allocate_targets(target_set *self) {
  const double targets = max_targets(self);
  self->totals = NEW_ARRAY(self->arena, uint64_t, self->group_count);
  self->places = NEW_ARRAY(self->arena, uint32_t, targets);
  self->ranks = NEW_ARRAY(self->arena, uint64_t, targets);
  self->found = NEW_ZEROED(self->arena, int64_t, targets);
  self->candidates = NEW_ARRAY(self->arena, candidate_range, targets);
}

void list_targets(target_set *self, uint32_t group, uint64_t total) {
  const size_t first = self->target_count;
  br_query *query = self->query;
  self->totals[group] = total;
  if (!query->q) {
    self->ranks[self->target_count++] = query->rank;
  } else if (total > 0) {
    uint32_t *places = self->places + 2 * query->count * group;
    self->target_count = list_ranks(self->ranks, first, places, query, total);
  }
}

void blend_found(const target_set *self, double *out, size_t stride) {
  const br_query *query = self->query;
  for (size_t group = 0; group < self->group_count; group++) {
    const uint64_t total = self->totals[group];
    const uint32_t *places = self->places + 2 * query->count * group;
    for (size_t i = 0; i < query->count; i++) {
      const double weight = rank_of_quantile(total, query->q[i], query->rule).weight;
      out[i * stride + group] =
          total == 0 ? NAN
                     : blend_keys(self->found[places[2 * i]], self->found[places[2 * i + 1]],
                                  weight, self->type);
    }
  }
}
