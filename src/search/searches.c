// Gives each value an index: searches, digitize and the bins of a histogram.
#include "search/searches.h"

// What br_search is asked. It describes each of the sorted rows.
typedef struct {
  dtype type;
  uint64_t first_entry;
  size_t length;
  int64_t entry_unit;
  int64_t value_unit;
  bool left;
  bool digitizes;
} search;

// NaN is last in a sorted row.
static size_t count_numbers(const void *sorted, size_t count, dtype type) {
  while (count > 0 && count_nans(element_at(sorted, count - 1, type), 1, type) > 0) count--;
  return count;
}

static bin_mapper *new_sorted_mapper(br_arena *arena, dtype type, const search *asked) {
  bin_mapper *self = new_mapper(arena, type, asked->length);
  self->bins = (uint32_t)asked->length;
  // So that no number shares NaN's slot.
  self->nan_slot = asked->digitizes;
  return self;
}

// Times of another unit become the first tick of the values' unit that counts each.
static void add_ticks(bin_mapper *self, const void *entries, size_t count, const search *asked) {
  const int64_t limit = INT64_MAX / asked->entry_unit;
  for (size_t i = 0; i < count; i++) {
    const int64_t entry = key_at(entries, i, asked->type);
    if (entry > limit) return;
    int64_t tick = INT64_MIN;
    if (entry >= -limit || asked->entry_unit == 1) {
      const int64_t rest = entry % asked->value_unit;
      tick =
          entry / asked->value_unit * asked->entry_unit - (rest < 0) + (asked->left || rest != 0);
    }
    add_edges(self, &tick, 1, DTYPE_INT64, false, false);
  }
}

static void add_entries(bin_mapper *self, const void *entries, size_t count, const search *asked) {
  const size_t numbers = count_numbers(entries, count, asked->type);
  if (asked->entry_unit != asked->value_unit) {
    add_ticks(self, entries, count, asked);
  } else {
    add_edges(self, entries, numbers, asked->type, asked->left,
              asked->digitizes && is_narrow_float(self->type));
  }
  // NaN goes before the row's own NaNs from the left, and after them from the right.
  self->nan_slot += (uint32_t)(asked->left ? numbers : count);
}

static void read_entries(column *into, const search *asked, int64_t first, size_t count) {
  read_column(into, ROLE_SORTED, (row_span){first, count, NULL});
  refuse_nulls(into, ROLE_SORTED, count, asked->first_entry + (uint64_t)first);
}

typedef struct {
  br_map base;
  uint32_t *slots;
  // For one mapper.
  const bin_mapper *mapper;
  bool flips;
  bool marks_missing;
  // For a sorted row to each item.
  const search *asked;
  column sorted;
  int64_t next_entry;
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

static void apply_mapper(br_map *base, br_batch *batch, rows *filtered, size_t items) {
  (void)batch;
  const indexing *self = (indexing *)base;
  const bin_mapper *mapper = self->mapper;
  find_slots(mapper, self->slots, filtered->values, items);
  if (filtered->kept) fill_where_clear(self->slots, filtered->kept, 0, items, mapper->nan_slot);
  if (self->flips || self->marks_missing) {
    const v128_t entries = wasm_u32x4_splat(mapper->bins);
    const v128_t marked = wasm_u32x4_splat(self->marks_missing ? mapper->nan_slot : UINT32_MAX);
    for (size_t i = 0; i < items; i += 4) {
      const v128_t slots = wasm_v128_load(self->slots + i);
      const v128_t indices = self->flips ? wasm_i32x4_sub(entries, slots) : slots;
      wasm_v128_store(self->slots + i, indices | wasm_i32x4_eq(slots, marked));
    }
  }
  widen_if_asked(self, items);
}

br_map *prepare_slots(br_arena *arena, const bin_mapper *mapper, dtype index_type, bool flips,
                      bool marks_missing, double items) {
  indexing *self = new_indexing(arena, apply_mapper, mapper->type, 1, 1, index_type, items);
  self->mapper = mapper;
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
static void bisect_each_row(br_arena *arena, uint32_t *ranks, const search *asked,
                            const column *sorted, const column *sought, size_t items,
                            size_t width) {
  const size_t length = asked->length;
  const int64_t *row = as_wide_keys(arena, sorted, items * length);
  const int64_t *values = as_wide_keys(arena, sought, items * width);
  for (size_t i = 0; i < items * width; row += length) {
    for (const size_t end = i + width; i < end; i++) {
      const int64_t limit = values[i] - asked->left;
      size_t rank = 0;
      for (size_t span = length; span > 0; span /= 2) {
        rank += (span - span / 2) * (row[rank + span / 2] <= limit);
      }
      ranks[i] = (uint32_t)rank;
    }
  }
}

// With more values than this for each row, a mapper pays.
enum { MAX_BISECTED = 16 };

static bool fits_float64(dtype type) { return type != DTYPE_INT64 && type != DTYPE_UINT64; }

static bool is_bisected(const search *asked, dtype type, size_t width) {
  return width <= MAX_BISECTED && fits_float64(type) && fits_float64(asked->type) &&
         !asked->digitizes && asked->entry_unit == asked->value_unit;
}

static void search_each_row(br_map *base, br_batch *batch, rows *filtered, size_t items) {
  indexing *self = (indexing *)base;
  column *sorted = &self->sorted;
  const dtype type = base->base.type;
  const size_t width = base->width;
  const size_t length = self->asked->length;
  br_arena *arena = base->base.arena;
  read_entries(sorted, self->asked, self->next_entry, items * length);
  self->next_entry += (int64_t)(items * length);
  void *mark = br_mark(arena);
  const bool bisects = is_bisected(self->asked, type, width);
  if (bisects) {
    bisect_each_row(arena, self->slots, self->asked, sorted, batch->columns + ROLE_VALUES, items,
                    width);
  }
  for (size_t row = 0; row < items && !bisects; row++) {
    bin_mapper *mapper = new_sorted_mapper(arena, type, self->asked);
    add_entries(mapper, element_at(sorted->values, row * length, sorted->type), length,
                self->asked);
    complete_mapper(mapper, (double)width);
    uint32_t *slots = self->slots + row * width;
    find_slots(mapper, slots, element_at(filtered->values, row * width, type), width);
    if (filtered->kept)
      fill_where_clear(slots, filtered->kept, row * width, width, mapper->nan_slot);
    br_release(arena, mark);
  }
  br_release(arena, mark);
  widen_if_asked(self, items * width);
}

// Streams a row in, so that only its thresholds are held.
static bin_mapper *read_sorted_row(const br_call *call, const search *asked, int64_t row,
                                   double value_count) {
  bin_mapper *mapper = new_sorted_mapper(call->arena, values_type(call), asked);
  column entries = new_column(call->arena, asked->type, min_size(BATCH, asked->length));
  for (size_t done = 0; done < asked->length; done += BATCH) {
    const size_t count = min_size(BATCH, asked->length - done);
    read_entries(&entries, asked, row * (int64_t)asked->length + (int64_t)done, count);
    add_entries(mapper, entries.values, count, asked);
  }
  return complete_mapper(mapper, value_count);
}

// Rows up to this long are read several at a time.
enum { LONGEST_PAIRED_ROW = 1 << 15 };

void br_search(br_call *call, double row_count, dtype sorted_type, double first_entry,
               double length, double entry_unit, double value_unit, bool left, bool digitizes,
               bool flips, dtype index_type) {
  if (call->length == 0) return;
  br_arena *arena = call->arena;
  const double width = call->length / row_count;
  const search asked = {sorted_type,
                        (uint64_t)first_entry,
                        (size_t)length,
                        (int64_t)entry_unit,
                        (int64_t)value_unit,
                        left,
                        digitizes};
  if (plain_values(call) && row_count == 1 && index_type == DTYPE_INT32 && !digitizes) {
    const size_t count = (size_t)call->count;
    const bin_mapper *mapper = read_sorted_row(call, &asked, 0, width);
    find_slots(mapper, spare_buffer(call), plain_values(call), count);
    br_write(0, 0, count, spare_buffer(call));
    return;
  }
  if (row_count > 1 && width <= LONGEST_PAIRED_ROW && length <= LONGEST_PAIRED_ROW) {
    const size_t cost = max_size((size_t)width, asked.length);
    indexing *self = new_indexing(arena, search_each_row, values_type(call), (size_t)width, cost,
                                  index_type, row_count);
    self->base.entries = (size_t)width;
    self->asked = &asked;
    self->sorted = new_column(arena, sorted_type, self->base.capacity * asked.length);
    map_items(call, &self->base, 0, (int64_t)row_count);
    return;
  }
  void *mark = br_mark(arena);
  for (int64_t row = 0; (double)row < row_count; row++) {
    const bin_mapper *mapper = read_sorted_row(call, &asked, row, width);
    map_items(call, prepare_slots(arena, mapper, index_type, flips, digitizes, width),
              row * (int64_t)width, (int64_t)width);
    br_release(arena, mark);
  }
}
