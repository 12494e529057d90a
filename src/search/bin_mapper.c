#include "search/bin_mapper.h"

bin_mapper *new_mapper(br_arena *arena, dtype type, size_t capacity) {
  bin_mapper *self = NEW_ARRAY(arena, bin_mapper, 1);
  *self = (bin_mapper){.arena = arena, .type = type};
  self->thresholds = br_alloc(arena, (double)capacity * (double)key_size(type));
  return self;
}

static void add_exact_edges(bin_mapper *self, const void *edges, size_t count, dtype edge_type,
                            bool strict) {
  key *end = key_address(self->thresholds, self->threshold_count, self->type);
  self->threshold_count +=
      BY_KEYS(self->type, to_thresholds, end, self->type, edges, count, edge_type, strict);
}

void add_edges(bin_mapper *self, const void *edges, size_t count, dtype edge_type, bool strict,
               bool narrow) {
  if (!narrow || is_narrow_float(edge_type)) {
    add_exact_edges(self, edges, count, edge_type, strict);
    return;
  }
  double block[PADDED_BLOCK];
  for (size_t start = 0; start < count; start += BLOCK) {
    const size_t length = min_size(BLOCK, count - start);
    to_float64(block, element_at(edges, start, edge_type), length, edge_type);
    for (size_t i = 0; i < length; i++) block[i] = as_float32_edge(block[i]);
    add_exact_edges(self, block, length, DTYPE_FLOAT64, strict);
  }
}

bin_mapper *complete_mapper(bin_mapper *self, double value_count) {
  const dtype type = self->type;
  const size_t count = self->threshold_count;
  self->locator = br_alloc(self->arena, (double)BY_KEYS(type, locator_bytes, count, value_count));
  BY_KEYS(type, locator_init, self->locator, self->thresholds, count, type, self->nan_slot,
          value_count);
  return self;
}

void find_slots(const bin_mapper *self, uint32_t *slots, const void *values, size_t count) {
  if (self->locator) {
    BY_KEYS(self->type, locate, self->locator, slots, values, count);
    return;
  }
  double block[PADDED_BLOCK];
  for (size_t start = 0; start < count; start += BLOCK) {
    const size_t length = min_size(BLOCK, count - start);
    to_float64(block, element_at(values, start, self->type), length, self->type);
    self->formula(self, slots + start, block, length);
  }
}

void tally_values(const bin_mapper *self, uint32_t *slots, const void *values, size_t count,
                  const tallies *into) {
  if (self->locator) {
    BY_KEYS(self->type, locate_and_tally, self->locator, slots, values, count, into->counts,
            into->sub_stride);
  } else {
    find_slots(self, slots, values, count);
    add_slots(into, slots, NULL, count);
  }
}
