#include "select/weighted_targets.h"

#include "sort/sort.h"

// Enough weights for their cache misses to overlap.
enum { MAX_STRIDE = 256 };

static digit *sum_at(const target_set *self, digit *thresholds, size_t target) {
  return thresholds + target * self->span.width;
}

static void copy_sum(const target_set *self, digit *to, const digit *from) {
  memcpy(to, from, self->span.width * sizeof(digit));
}

void allocate_weighted_targets(target_set *self, digit_span of) {
  const double digits = max_targets(self) * (double)of.width;
  self->span = of;
  self->thresholds = NEW_ZEROED(self->arena, digit, digits);
  self->below = NEW_ZEROED(self->arena, digit, digits);
}

// Whole weights count as so many repeats. Others have shares, but no ranks to interpolate between.
static void list_targets_of_total(target_set *self, uint32_t group, const digit *total,
                                  bool has_fraction) {
  br_query *query = self->query;
  const uint64_t repeats = whole_part(total, self->span);
  if (!has_fraction && repeats <= MAX_ROWS) {
    const size_t first = self->target_count;
    list_targets(self, group, repeats);
    for (size_t i = first; i < self->target_count; i++) {
      add_at_place(sum_at(self, self->thresholds, i), self->span, UNITS_PLACE, self->ranks[i]);
    }
    return;
  }
  if (query->rule != METHOD_INVERTED_CDF) br_fail(FAULT_UNREPEATABLE, ROLE_WEIGHTS, has_fraction);
  self->totals[group] = 1;
  for (size_t i = 0; i < query->count; i++) {
    const size_t asked = ascending_order(query)[i];
    const size_t target = self->target_count++;
    uint32_t *places = self->places + 2 * (query->count * group + asked);
    places[0] = places[1] = (uint32_t)target;
    sum_below_share(sum_at(self, self->thresholds, target), total, self->span, query->q[asked]);
  }
}

void list_weighted_targets(target_set *self, uint32_t group, parts all) {
  digit total[MAX_PLACES] = {0};
  bool has_fraction = false;
  for (size_t i = 0; i < all.count; i++) {
    if (all.counts[i] == 0) continue;
    has_fraction |= add_slot(total, self->span, all.sums, all.first_slot + i);
  }
  list_targets_of_total(self, group, total, has_fraction);
}

static bool is_passed(const target_set *self, const digit *reached, size_t target) {
  return exceeds(reached, sum_at(self, self->thresholds, target), self->span);
}

void rank_by_weight(target_set *self, candidate_range whole, parts cut) {
  const size_t end = whole.first_target + whole.target_count;
  size_t target = whole.first_target;
  digit before[MAX_PLACES];
  digit reached[MAX_PLACES];
  copy_sum(self, reached, sum_at(self, self->below, target));
  uint64_t rank = 0;
  for (size_t i = 0; i < cut.count && target < end; rank += cut.counts[i++]) {
    if (cut.counts[i] == 0) continue;
    copy_sum(self, before, reached);
    add_slot(reached, self->span, cut.sums, cut.first_slot + i);
    for (; target < end && is_passed(self, reached, target); target++) {
      copy_sum(self, sum_at(self, self->below, target), before);
      self->ranks[target] = rank;
    }
  }
  // Some are left only if the weights changed between passes.
  for (; target < end; target++) self->ranks[target] = rank;
}

void select_kept_by_weight(target_set *self, candidate_range whole, const key *keys,
                           const double *weights) {
  const size_t count = (size_t)whole.count;
  const size_t end = whole.first_target + whole.target_count;
  size_t target = whole.first_target;
  void *mark = br_mark(self->arena);
  uint32_t *order = NEW_ARRAY(self->arena, uint32_t, count);
  order_cached_keys(self->arena, order, keys, self->type, count);
  digit reached[MAX_PLACES];
  copy_sum(self, reached, sum_at(self, self->below, target));
  // Long strides go up to a target. The one that passes it is taken again in shorter ones.
  for (size_t i = 0, stride = MAX_STRIDE; i < count && target < end;) {
    const size_t length = min_size(stride, count - i);
    double ahead[MAX_STRIDE];
    for (size_t j = 0; j < length; j++) ahead[j] = weights[order[i + j]];
    digit next[MAX_PLACES];
    copy_sum(self, next, reached);
    add_to_sum(next, self->span, ahead, length);
    if (length > 1 && is_passed(self, next, target)) {
      stride = (length + 3) / 4;
      continue;
    }
    copy_sum(self, reached, next);
    for (; target < end && is_passed(self, reached, target); target++) {
      self->found[target] = key_at(keys, order[i], self->type);
      stride = min_size(MAX_STRIDE, 1 + (count - i) / (2 * (end - target)));
    }
    i += length;
  }
  br_release(self->arena, mark);
}

void weighted_quantiles(target_set *self, double *out, size_t stride, const key *keys,
                        const double *weights, size_t count) {
  // The query keeps this, so it must come before the mark.
  ascending_order(self->query);
  void *mark = br_mark(self->arena);
  allocate_targets(self);
  allocate_weighted_targets(self, span_of_weights(weights, count));
  digit total[MAX_PLACES] = {0};
  add_to_sum(total, self->span, weights, count);
  list_targets_of_total(self, 0, total, self->span.lowest < UNITS_PLACE);
  const candidate_range whole = {.count = count, .target_count = self->target_count};
  if (whole.target_count > 0) select_kept_by_weight(self, whole, keys, weights);
  blend_found(self, out, stride);
  br_release(self->arena, mark);
}
