#include "select/weighing.h"

#include "sort/sort.h"

static digit *amount_at(const narrowing *self, digit *amounts, size_t target) {
  return amounts + target * self->scale.width;
}

static void copy_amount(const narrowing *self, digit *to, const digit *from) {
  memcpy(to, from, self->scale.width * sizeof(digit));
}

void start_weighing(narrowing *self, scale of) {
  const double digits = most_targets(self) * (double)of.width;
  self->scale = of;
  self->amounts = NEW_ZEROED(self->arena, digit, digits);
  self->below = NEW_ZEROED(self->arena, digit, digits);
}

// Whole weights count as so many repeats. Others have shares, but no ranks to interpolate between.
static void aim_at_total(narrowing *self, uint32_t group, const digit *total, bool has_fraction) {
  br_goal *goal = self->goal;
  const uint64_t repeats = whole_part(total, self->scale);
  if (!has_fraction && repeats <= MAX_ROWS) {
    const size_t first = self->target_count;
    aim(self, group, repeats);
    for (size_t i = first; i < self->target_count; i++) {
      add_at_place(amount_at(self, self->amounts, i), self->scale, UNITS_PLACE, self->ranks[i]);
    }
    return;
  }
  if (goal->rule != METHOD_INVERTED_CDF) br_fail(FAULT_UNREPEATABLE, ROLE_WEIGHTS, has_fraction);
  self->totals[group] = 1;
  for (size_t i = 0; i < goal->count; i++) {
    const size_t asked = ascending_order(goal)[i];
    const size_t target = self->target_count++;
    uint32_t *places = self->places + 2 * (goal->count * group + asked);
    places[0] = places[1] = (uint32_t)target;
    amount_below_share(amount_at(self, self->amounts, target), total, self->scale, goal->q[asked]);
  }
}

void aim_at_parts(narrowing *self, uint32_t group, parts all) {
  digit total[MAX_PLACES] = {0};
  bool has_fraction = false;
  for (size_t i = 0; i < all.count; i++) {
    if (all.counts[i] == 0) continue;
    has_fraction |= add_slot(total, self->scale, all.sums, all.first_slot + i);
  }
  aim_at_total(self, group, total, has_fraction);
}

static bool is_passed(const narrowing *self, const digit *reached, size_t target) {
  return exceeds(reached, amount_at(self, self->amounts, target), self->scale);
}

void rank_by_weight(narrowing *self, region whole, parts cut) {
  const size_t end = whole.first_target + whole.target_count;
  size_t target = whole.first_target;
  digit before[MAX_PLACES];
  digit reached[MAX_PLACES];
  copy_amount(self, reached, amount_at(self, self->below, target));
  uint64_t rank = 0;
  for (size_t i = 0; i < cut.count && target < end; rank += cut.counts[i++]) {
    if (cut.counts[i] == 0) continue;
    copy_amount(self, before, reached);
    add_slot(reached, self->scale, cut.sums, cut.first_slot + i);
    for (; target < end && is_passed(self, reached, target); target++) {
      copy_amount(self, amount_at(self, self->below, target), before);
      self->ranks[target] = rank;
    }
  }
  // Some are left only if the weights changed between passes.
  for (; target < end; target++) self->ranks[target] = rank;
}

void weigh_kept(narrowing *self, region whole, const key *keys, const double *weights) {
  const size_t count = (size_t)whole.count;
  const size_t end = whole.first_target + whole.target_count;
  size_t target = whole.first_target;
  void *mark = br_mark(self->arena);
  uint32_t *order = NEW_ARRAY(self->arena, uint32_t, count);
  BY_KEYS(self->type, order_keys, self->arena, order, keys, count);
  digit reached[MAX_PLACES];
  copy_amount(self, reached, amount_at(self, self->below, target));
  double ahead[BLOCK];
  for (size_t i = 0; i < count && target < end; i++) {
    // A loop with nothing else in it lets the cache misses overlap.
    for (size_t j = 0; i % BLOCK == 0 && j < min_size(BLOCK, count - i); j++) {
      ahead[j] = weights[order[i + j]];
    }
    add_weight(reached, self->scale, ahead[i % BLOCK]);
    for (; target < end && is_passed(self, reached, target); target++) {
      self->found[target] = key_at(keys, order[i], self->type);
    }
  }
  br_release(self->arena, mark);
}

void weigh_run(narrowing *self, double *out, size_t stride, const key *keys, const double *weights,
               size_t count) {
  // The goal keeps this, so it must come before the mark.
  ascending_order(self->goal);
  void *mark = br_mark(self->arena);
  make_room(self);
  start_weighing(self, scale_of_weights(weights, count));
  digit total[MAX_PLACES] = {0};
  for (size_t i = 0; i < count; i++) add_weight(total, self->scale, weights[i]);
  aim_at_total(self, 0, total, self->scale.lowest < UNITS_PLACE);
  const region whole = {.count = count, .target_count = self->target_count};
  if (whole.target_count > 0) weigh_kept(self, whole, keys, weights);
  blend_found(self, out, stride);
  br_release(self->arena, mark);
}
