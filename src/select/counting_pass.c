// Sets a counting pass up, and feeds it in blocks.
#include "select/counting_pass.h"

static uint64_t distance(int64_t from, int64_t to) { return (uint64_t)to - (uint64_t)from; }

key_range keeping_range(interval keys, uint32_t group, size_t capacity) {
  return (key_range){.keys = keys, .group = group, .shift = -1, .capacity = capacity};
}

key_range counting_range(interval keys, uint32_t group, size_t max_buckets) {
  const uint64_t span = distance(keys.lo, keys.hi);
  int shift = 0;
  while (span >> shift >= max_buckets) shift++;
  return (key_range){
      .keys = keys, .group = group, .shift = shift, .capacity = (size_t)(span >> shift) + 1};
}

static void find_first_ranges(counting_pass *self) {
  self->first_range = NEW_ARRAY(self->arena, uint32_t, self->group_count + 1);
  uint32_t index = 0;
  for (size_t group = 0; group <= self->group_count; group++) {
    while (index < self->range_count && self->ranges[index].group < group) index++;
    self->first_range[group] = index;
  }
}

// Key ranges that were buckets of one earlier pass lie on a grid, so a lookup table can stand in
// for a search. False if these do not.
static bool index_grid(counting_pass *self) {
  const key_range *last = self->ranges + self->range_count - 1;
  const int64_t origin = self->ranges[0].keys.lo;
  uint64_t offsets = distance(origin, last->keys.lo);
  for (const key_range *each = self->ranges; each < last; each++) {
    offsets |= distance(origin, each->keys.lo) | (distance(origin, each->keys.hi) + 1);
  }
  const int shift = __builtin_ctzll(offsets);
  const uint64_t last_bucket = distance(origin, last->keys.hi) >> shift;
  if (last_bucket >= MAX_BUCKETS || 2 * self->range_count > UINT16_MAX) return false;
  uint16_t *table = NEW_ARRAY(self->arena, uint16_t, MAX_BUCKETS + 2);
  size_t bucket = 0;
  for (size_t i = 0; i < self->range_count; i++) {
    const interval keys = self->ranges[i].keys;
    while (bucket < distance(origin, keys.lo) >> shift) table[bucket++] = (uint16_t)(2 * i);
    while (bucket <= distance(origin, keys.hi) >> shift) table[bucket++] = (uint16_t)(2 * i + 1);
  }
  table[MAX_BUCKETS] = 0;
  table[MAX_BUCKETS + 1] = (uint16_t)(2 * self->range_count);
  self->slot_of_bucket = table;
  self->bucket_shift = shift;
  return true;
}

static void index_ends(counting_pass *self) {
  const dtype type = wide_type(self->type);
  key *thresholds = NEW_ARRAY(self->arena, int64_t, 2 * self->range_count);
  size_t count = 0;
  for (size_t i = 0; i < self->range_count; i++) {
    const interval keys = self->ranges[i].keys;
    set_key(thresholds, count++, type, keys.lo);
    if (keys.hi < number_keys(type).hi) set_key(thresholds, count++, type, keys.hi + 1);
  }
  const uint32_t last_gap = 2 * (uint32_t)self->range_count;
  self->finder = br_alloc(self->arena, (double)BY_KEYS(type, locator_bytes, count, INFINITY));
  BY_KEYS(type, locator_init, self->finder, thresholds, count, type, last_gap, INFINITY);
}

static bool suits_count_table(const counting_pass *self, double expected_rows) {
  const key_range *first = self->ranges;
  return self->group_count == 0 && !self->weighted && !is_floating(self->type) &&
         first->shift == 0 && encloses(first->keys, number_keys(self->type)) &&
         count_table_pays(self->type, self->channels > 1 ? INFINITY : expected_rows);
}

static void make_room_for_weights(counting_pass *self) {
  double slots = 2.0 * (double)self->range_count + 1;
  for (key_range *each = self->ranges; each < self->ranges + self->range_count; each++) {
    each->first_slot = (uint32_t)slots;
    if (each->shift >= 0) {
      slots += (double)each->capacity;
    } else {
      each->weights = NEW_ARRAY(self->arena, double, each->capacity);
    }
  }
  self->sums = new_weight_histogram(self->arena, (size_t)slots);
}

void open_counting_pass(counting_pass *self, double expected_rows) {
  br_arena *arena = self->arena;
  self->tallies = NEW_ZEROED(arena, uint64_t, 2 * self->range_count + 1);
  for (key_range *each = self->ranges; each < self->ranges + self->range_count; each++) {
    const double capacity = (double)each->capacity;
    each->seen = NO_KEYS;
    each->store = each->shift >= 0 ? NEW_ZEROED(arena, uint64_t, capacity)
                                   : br_alloc(arena, capacity * (double)key_size(self->type));
  }
  if (self->weighted) make_room_for_weights(self);
  if (suits_count_table(self, expected_rows)) {
    self->narrow_values = new_count_table(arena, self->type, self->channels, expected_rows);
  } else if (self->group_count > 0) {
    find_first_ranges(self);
  } else if (self->range_count > MAX_FILTERS && !index_grid(self)) {
    index_ends(self);
  }
}

// Only a sample's key ranges leave gaps that count, and they are few.
void tally_gaps(const counting_pass *self, const uint32_t *slots, size_t count) {
  for (uint32_t gap = 0; gap <= 2 * self->range_count; gap += 2) {
    self->tallies[gap] += count_equal_32(slots, count, gap);
  }
}

void route_weights(const counting_pass *self, const routed *block, const double *weights) {
  if (self->counts_gaps) add_weights(self->sums, 0, block->slots, weights, block->count);
  uint32_t buckets[PASS_BLOCK];
  double counted[PASS_BLOCK];
  size_t count = 0;
  for (const uint32_t *row = block->hits; row < block->hits + block->hit_count; row++) {
    key_range *into = self->ranges + block->slots[*row] / 2;
    if (into->shift >= 0) {
      const uint64_t offset = distance(into->keys.lo, key_at(block->keys, *row, self->type));
      buckets[count] = into->first_slot + (uint32_t)(offset >> into->shift);
      counted[count++] = weights[*row];
    } else if (into->weight_count < into->capacity) {
      into->weights[into->weight_count++] = weights[*row];
    }
  }
  add_weights(self->sums, 0, buckets, counted, count);
}

void add_to_counting_pass(counting_pass *self, const rows *batch) {
  const dtype type = self->type;
  const void *values = batch->values;
  const size_t count = batch->count;
  if (self->narrow_values) {
    add_to_count_table(self->narrow_values, values, count, batch->first_row);
    return;
  }
  int64_t buffer[PASS_BLOCK + 16];
  for (size_t start = 0; start < count; start += PASS_BLOCK) {
    const size_t length = min_size(PASS_BLOCK, count - start);
    const key *wide = BY_KEYS(type, to_wide, buffer, element_at(values, start, type), length, type);
    // A filter reads 32 at a time, which is more than the caller's padding.
    if (length % 32 != 0 && wide != buffer) wide = memcpy(buffer, wide, length * key_size(type));
    const double *weights = batch->weights ? batch->weights + start : NULL;
    if (!batch->groups && self->range_count <= MAX_FILTERS) {
      self->nans += BY_KEYS(type, filter_each, self, wide, weights, length);
    } else {
      // Rows with weights are never NaN.
      if (!self->weighted) self->nans += count_nans(wide, length, wide_type(type));
      BY_KEYS(type, route_each, self, wide, batch->groups ? batch->groups + start : NULL, weights,
              length);
    }
  }
}

void flush_counting_pass(counting_pass *self) {
  for (size_t i = 0; self->narrow_values && i < self->range_count; i++) {
    key_range *each = self->ranges + i;
    uint64_t *buckets = each->store;
    drain_count_table(self->narrow_values, i, buckets);
    uint64_t count = 0;
    for (size_t bucket = 0; bucket < each->capacity; bucket++) count += buckets[bucket];
    if (self->type == DTYPE_BOOL) {
      // Any byte but 0 is true.
      memset(buckets + 1, 0, (each->capacity - 1) * sizeof *buckets);
      buckets[1] = count - buckets[0];
    }
    self->tallies[2 * i + 1] = count;
    each->seen = each->keys;
  }
}
