// Counts each whole number. The table grows with the largest value so far, so one pass does.
#include "core/count_table.h"
#include "core/reduction.h"
#include "core/tallies.h"
#include "histogram/counting.h"

typedef struct {
  br_reduction base;
  size_t least_length;
  size_t length;  // One more than the largest value.
  uint64_t nans;
  tallies counted;
  count_table *narrow_values;  // Or null.
  uint32_t *slots;
} bincount;

static void set_up(bincount *self) {
  br_reduction *base = &self->base;
  const dtype type = base->base.type;
  self->slots = NEW_ARRAY(base->base.arena, uint32_t, BATCH);
  // A count table could not say which row was bad.
  const bool all_countable = !is_floating(type) && lowest_narrow(type) == 0;
  if (all_countable && !base->has_weights && count_table_pays(type, base->expected_rows)) {
    self->narrow_values = new_count_table(base->base.arena, type, 1, base->expected_rows);
    base->batch_rows = count_table_batch(type);
  }
}

__attribute__((noinline)) static void grow_to(bincount *self, size_t length) {
  const tallies old = self->counted;
  self->length = max_size(self->length, length);
  if (old.counts && length <= old.slot_count) return;
  const size_t doubled = min_size(2 * old.slot_count, MAX_BINS);
  self->counted = new_tallies(self->base.base.arena, max_size(length, doubled),
                              self->base.has_weights, self->base.expected_rows);
  if (!old.counts) return;
  gather_tallies(&old);
  memcpy(self->counted.counts, old.counts, old.slot_count * sizeof *old.counts);
}

// A whole number in [0, limit) is its own slot; NaN gets `limit` and all else `limit + 1`.
static void whole_number_slots(uint32_t *slots, const double *values, size_t count,
                               uint32_t limit) {
  const v128_t end = wasm_f64x2_splat(limit);
  for (size_t i = 0; i < count; i += 2) {
    const v128_t two = wasm_v128_load(values + i);
    const v128_t fits =
        wasm_f64x2_eq(wasm_f64x2_abs(wasm_f64x2_trunc(two)), two) & wasm_f64x2_lt(two, end);
    const v128_t other = wasm_f64x2_add(end, wasm_f64x2_eq(two, two) & wasm_f64x2_splat(1));
    store_whole_numbers(slots + i, wasm_v128_bitselect(two, other, fits));
  }
}

// NaN's slot is MAX_BINS, and that of any other value without a bin is higher.
__attribute__((noinline)) static const uint32_t *find_bins(const bincount *self, const void *values,
                                                           size_t count) {
  const dtype type = self->base.base.type;
  if (type == DTYPE_INT32 || type == DTYPE_UINT32) return values;
  if (!is_floating(type) && element_size(type) < 4) {
    widen_narrow(self->slots, values, count, type);
    return self->slots;
  }
  double block[PADDED_BLOCK];
  for (size_t start = 0; start < count; start += BLOCK) {
    const size_t length = min_size(BLOCK, count - start);
    to_float64(block, element_at(values, start, type), length, type);
    whole_number_slots(self->slots + start, block, length, MAX_BINS);
  }
  return self->slots;
}

// One copy of its vector loop serves every caller.
__attribute__((noinline)) static uint32_t highest_of(const uint32_t *slots, size_t count) {
  uint32_t highest = 0;
  for (size_t i = 0; i < count; i++) highest = slots[i] > highest ? slots[i] : highest;
  return highest;
}

// Fails at the first value that has no bin, and removes NaN. Returns how many rows remain.
static size_t drop_nans(bincount *self, const rows *batch, const uint32_t *slots) {
  size_t count = 0;
  for (size_t i = 0; i < batch->count; i++) {
    if (slots[i] >= (uint32_t)MAX_BINS + is_floating(self->base.base.type)) {
      br_fail(FAULT_UNCOUNTABLE, ROLE_VALUES, row_number(batch, i));
    }
    self->slots[count] = slots[i];
    if (batch->weights) batch->weights[count] = batch->weights[i];
    count += slots[i] < MAX_BINS;
  }
  self->nans += batch->count - count;
  return count;
}

static void feed(br_reduction *base, const rows *batch) {
  bincount *self = (bincount *)base;
  size_t count = batch->count;
  if (self->narrow_values) {
    add_to_count_table(self->narrow_values, batch->values, count, 0);
    return;
  }
  const uint32_t *slots = find_bins(self, batch->values, count);
  uint32_t highest = highest_of(slots, count);
  if (highest >= MAX_BINS) {
    count = drop_nans(self, batch, slots);
    if (count == 0) return;
    highest = highest_of(slots, count);
  }
  grow_to(self, highest + 1);
  add_slots(&self->counted, slots, batch->weights, count);
}

static void add_distinct_values(void *context, const void *values, const uint64_t *counts,
                                size_t count) {
  bincount *self = context;
  const uint32_t *slots = find_bins(self, values, count);
  grow_to(self, highest_of(slots, count) + 1);
  tally_counts(self->counted.counts, slots, counts, count);
}

static void flush(bincount *self) {
  if (self->narrow_values) visit_count_table(self->narrow_values, add_distinct_values, self);
  grow_to(self, self->least_length);
}

static void finish(br_reduction *base) {
  bincount *self = (bincount *)base;
  flush(self);
  base->results[0] = (br_array){tallies_as_doubles(&self->counted), self->length};
}

static void read_plan(br_reduction *base, reader *plan) {
  (void)plan;
  set_up((bincount *)base);
}

static void write_partial(br_reduction *base, writer *partial) {
  bincount *self = (bincount *)base;
  flush(self);
  put_number(partial, self->nans);
  put_number(partial, self->length);
  put_tallies(partial, &self->counted, self->length);
}

static void merge(br_reduction *base, reader *partial, uint64_t row_count) {
  bincount *self = (bincount *)base;
  const uint64_t nans = take_number(partial, row_count);
  const size_t length = (size_t)take_number(partial, MAX_BINS);
  grow_to(self, length);
  take_tallies(partial, &self->counted, length, row_count - nans);
}

static const steps bincount_steps = {.size = sizeof(bincount), .feed = feed, .finish = finish};

const codec bincount_codec = {.name = "bincount",
                              .steps = &bincount_steps,
                              .read_plan = read_plan,
                              .write_partial = write_partial,
                              .merge = merge};

br_reduction *begin_bincount(br_arena *arena, dtype type, size_t least_length, bool weighted,
                             double expected_rows) {
  bincount *self = new_reduction(arena, &bincount_steps, type, expected_rows);
  self->base.has_weights = weighted;
  self->least_length = least_length;
  set_up(self);
  return &self->base;
}

const br_array *br_bincount(br_call *call, size_t least_length) {
  return run_reduction(call, begin_bincount(call->arena, values_type(call), least_length,
                                            has_column(call, ROLE_WEIGHTS), call->length));
}
