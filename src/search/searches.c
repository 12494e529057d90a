// The maps that give each value an index: searches, digitize and the bins of a histogram.
#include "core/map.h"
#include "search/axis.h"

// NaN is last in a sorted row.
static size_t count_numbers(const void *sorted, size_t count, dtype type) {
  while (count > 0 && count_nans(element_at(sorted, count - 1, type), 1, type) > 0) count--;
  return count;
}

br_axis *br_sorted_axis(br_arena *arena, dtype type, size_t length, bool left, bool sets_nan_apart,
                        double value_count) {
  br_axis *self = new_axis(arena, type, length);
  self->bins = (uint32_t)length;
  self->left = left;
  self->nan_slot = sets_nan_apart;
  self->value_count = value_count;
  return length > 0 ? self : complete_axis(self, value_count);
}

static void add_entries(br_axis *self, const void *entries, size_t count, dtype type) {
  const size_t numbers = count_numbers(entries, count, type);
  add_edges(self, entries, numbers, type, self->left);
  // NaN goes before the row's own NaNs from the left, and after them from the right.
  self->nan_slot += (uint32_t)(self->left ? numbers : count);
  self->entries += count;
  if (self->entries == self->bins) complete_axis(self, self->value_count);
}

void br_add_sorted(br_axis *self, const br_batch *batch, size_t count, double first_row) {
  const column *sorted = batch->columns + ROLE_SORTED;
  refuse_nulls(sorted, ROLE_SORTED, count, (uint64_t)first_row);
  add_entries(self, sorted->values, count, sorted->type);
}

typedef struct {
  br_map base;
  uint32_t *slots;
  // For one axis.
  const br_axis *axis;
  bool flips;
  bool marks_missing;
  // For a sorted row to each item.
  size_t sorted_width;
  bool left;
} indexing;

static indexing *new_indexing(br_arena *arena, map_step *apply, dtype type, size_t width,
                              size_t cost, dtype index_type, double items) {
  indexing *self = new_map(arena, sizeof *self, apply, type, width, (double)cost, items);
  const size_t count = self->base.capacity * width;
  self->slots = NEW_ARRAY(arena, uint32_t, count);
  self->base.outputs[0] =
      index_type == DTYPE_INT64 ? NEW_ARRAY(arena, int64_t, count) : (void *)self->slots;
  return self;
}

static void widen_if_asked(const indexing *self, size_t count) {
  void *output = self->base.outputs[0];
  for (size_t i = 0; output != self->slots && i < count; i += 2) {
    wasm_v128_store((int64_t *)output + i, wasm_i64x2_load32x2(self->slots + i));
  }
}

static void apply_axis(br_map *base, br_batch *batch, rows *filtered, size_t items) {
  (void)batch;
  const indexing *self = (indexing *)base;
  const br_axis *axis = self->axis;
  find_slots(axis, self->slots, filtered->values, items);
  if (filtered->kept) fill_where_clear(self->slots, filtered->kept, 0, items, axis->nan_slot);
  if (self->flips || self->marks_missing) {
    const v128_t entries = wasm_u32x4_splat(axis->bins);
    const v128_t marked = wasm_u32x4_splat(self->marks_missing ? axis->nan_slot : UINT32_MAX);
    for (size_t i = 0; i < items; i += 4) {
      const v128_t slots = wasm_v128_load(self->slots + i);
      const v128_t indices = self->flips ? wasm_i32x4_sub(entries, slots) : slots;
      wasm_v128_store(self->slots + i, indices | wasm_i32x4_eq(slots, marked));
    }
  }
  if (filtered->unmasked) fill_where_clear(self->slots, filtered->unmasked, 0, items, UINT32_MAX);
  widen_if_asked(self, items);
}

br_map *br_prepare_slots(br_arena *arena, const br_axis *axis, dtype index_type, bool flips,
                         bool marks_missing, double items) {
  indexing *self = new_indexing(arena, apply_axis, axis->type, 1, 1, index_type, items);
  self->axis = axis;
  self->flips = flips;
  self->marks_missing = marks_missing;
  return &self->base;
}

// The keys of a column as float64, with nulls as NaN.
static int64_t *as_wide_keys(br_arena *arena, const column *of, size_t count) {
  void *keys = NEW_ARRAY(arena, double, count);
  to_float64(keys, of->values, count, of->type);
  nulls_to_nan(keys, of->valid, count, sizeof(double));
  to_keys_64(keys, keys, count, DTYPE_FLOAT64);
  return keys;
}

// Bisects each row for its few values, with nothing to prepare.
static void bisect_each_row(const indexing *self, const br_batch *batch, size_t items) {
  const size_t width = self->base.width;
  const size_t length = self->sorted_width;
  br_arena *arena = self->base.base.arena;
  const int64_t *row = as_wide_keys(arena, batch->columns + ROLE_SORTED, items * length);
  const int64_t *values = as_wide_keys(arena, batch->columns + ROLE_VALUES, items * width);
  for (size_t i = 0; i < items * width; row += length) {
    for (const size_t end = i + width; i < end; i++) {
      const int64_t limit = values[i] - self->left;
      size_t rank = 0;
      for (size_t span = length; span > 0; span /= 2) {
        rank += (span - span / 2) * (row[rank + span / 2] <= limit);
      }
      self->slots[i] = (uint32_t)rank;
    }
  }
}

// With more values than this for each row, an axis pays.
enum { MAX_BISECTED = 16 };

static bool fits_float64(dtype type) { return type != DTYPE_INT64 && type != DTYPE_UINT64; }

static void search_each_row(br_map *base, br_batch *batch, rows *filtered, size_t items) {
  const indexing *self = (indexing *)base;
  const column *sorted = batch->columns + ROLE_SORTED;
  const dtype type = base->base.type;
  const size_t width = base->width;
  const size_t length = self->sorted_width;
  br_arena *arena = base->base.arena;
  refuse_nulls(sorted, ROLE_SORTED, items * length, filtered->first_row / width * length);
  void *mark = br_mark(arena);
  const bool bisects = width <= MAX_BISECTED && fits_float64(type) && fits_float64(sorted->type);
  if (bisects) bisect_each_row(self, batch, items);
  for (size_t row = 0; row < items && !bisects; row++) {
    br_axis *axis = br_sorted_axis(arena, type, length, self->left, false, (double)width);
    add_entries(axis, element_at(sorted->values, row * length, sorted->type), length, sorted->type);
    uint32_t *slots = self->slots + row * width;
    find_slots(axis, slots, element_at(filtered->values, row * width, type), width);
    if (filtered->kept) fill_where_clear(slots, filtered->kept, row * width, width, axis->nan_slot);
    br_release(arena, mark);
  }
  br_release(arena, mark);
  widen_if_asked(self, items * width);
}

br_map *br_prepare_row_searches(br_arena *arena, dtype type, size_t width, size_t sorted_width,
                                bool left, dtype index_type, double items) {
  const size_t cost = max_size(width, sorted_width);
  indexing *self = new_indexing(arena, search_each_row, type, width, cost, index_type, items);
  self->sorted_width = sorted_width;
  self->left = left;
  return &self->base;
}
