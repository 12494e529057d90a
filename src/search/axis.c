#include "search/axis.h"

br_axis *new_axis(br_arena *arena, dtype type, size_t capacity) {
  br_axis *self = NEW_ARRAY(arena, br_axis, 1);
  *self = (br_axis){.arena = arena, .type = type};
  self->thresholds = br_alloc(arena, (double)capacity * (double)key_size(type));
  return self;
}

void add_edges(br_axis *self, const void *edges, size_t count, dtype edge_type, bool strict) {
  key *end = key_address(self->thresholds, self->threshold_count, self->type);
  self->threshold_count +=
      BY_KEYS(self->type, to_thresholds, end, self->type, edges, count, edge_type, strict);
}

br_axis *complete_axis(br_axis *self, double value_count) {
  const dtype type = self->type;
  const size_t count = self->threshold_count;
  self->finder = br_alloc(self->arena, (double)BY_KEYS(type, locator_bytes, count, value_count));
  BY_KEYS(type, locator_init, self->finder, self->thresholds, count, type, self->nan_slot,
          value_count);
  return self;
}

br_axis *br_edges_axis(br_arena *arena, dtype type, const double *edges, size_t edge_count,
                       closed end, double value_count) {
  br_axis *self = new_axis(arena, type, edge_count);
  self->first_bin = 1;
  self->bins = (uint32_t)edge_count - 1;
  self->nan_slot = self->bins + 2;
  add_edges(self, edges, self->bins, DTYPE_FLOAT64, end == CLOSED_RIGHT);
  add_edges(self, edges + self->bins, 1, DTYPE_FLOAT64, end != CLOSED_LEFT);
  return complete_axis(self, value_count);
}

void find_slots(const br_axis *self, uint32_t *slots, const void *values, size_t count) {
  if (self->finder) {
    BY_KEYS(self->type, locate, self->finder, slots, values, count);
    return;
  }
  double block[PADDED_BLOCK];
  for (size_t start = 0; start < count; start += BLOCK) {
    const size_t length = min_size(BLOCK, count - start);
    to_float64(block, element_at(values, start, self->type), length, self->type);
    tensorflow_slots(self, slots + start, block, length);
  }
}

void tally_values(const br_axis *self, uint32_t *slots, const void *values, size_t count,
                  const tallies *into) {
  if (self->finder) {
    BY_KEYS(self->type, locate_and_tally, self->finder, slots, values, count, into->counts,
            into->way_stride);
  } else {
    find_slots(self, slots, values, count);
    add_slots(into, slots, NULL, count);
  }
}

void put_axis(writer *to, const br_axis *self) {
  put_number(to, self->type);
  put_number(to, self->bins);
  put_number(to, self->finder != NULL);
  if (self->finder) {
    put_number(to, self->first_bin);
    put_number(to, self->threshold_count);
    put_bytes(to, self->thresholds, self->threshold_count * key_size(self->type));
  } else {
    put_bytes(to, (double[]){self->lo, self->step}, 2 * sizeof(double));
  }
}

br_axis *take_axis(reader *from, br_arena *arena, double value_count) {
  const dtype type = (dtype)take_number(from, DTYPE_FLOAT64);
  const uint32_t bins = (uint32_t)take_number(from, MAX_BINS);
  expect(bins > 0);
  if (!take_number(from, 1)) {
    double rule[2];
    take_into(from, rule, sizeof rule);
    expect(isfinite(rule[0]) && isfinite(rule[1]) && rule[1] > 0);
    return br_tensorflow_axis(arena, type, rule[0], rule[1], bins);
  }
  const uint32_t first_bin = (uint32_t)take_number(from, 1);
  const uint32_t nan_slot = bins + 2 * first_bin;
  const size_t count = (size_t)take_number(from, nan_slot - 1);
  const void *thresholds = take_bytes(from, count, key_size(type));
  br_axis *self = new_axis(arena, type, count);
  memcpy(self->thresholds, thresholds, count * key_size(type));
  self->threshold_count = count;
  self->first_bin = first_bin;
  self->bins = bins;
  self->nan_slot = nan_slot;
  return complete_axis(self, value_count);
}
