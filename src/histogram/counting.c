// Counts rows, or sums their weights, by slot of one axis or by cell of two. A group is one more
// axis.
#include "histogram/counting.h"
#include "core/count_table.h"

bin_mapper *edges_mapper(br_arena *arena, dtype type, const double *edges, size_t edge_count,
                         closed end, bool narrow, double value_count) {
  bin_mapper *self = new_mapper(arena, type, edge_count);
  self->first_bin = 1;
  self->bins = (uint32_t)edge_count - 1;
  self->nan_slot = self->bins + 2;
  add_edges(self, edges, self->bins, DTYPE_FLOAT64, end == CLOSED_RIGHT, narrow);
  add_edges(self, edges + self->bins, 1, DTYPE_FLOAT64, end != CLOSED_LEFT, narrow);
  return complete_mapper(self, value_count);
}

typedef struct {
  br_reduction base;
  const bin_mapper *x;
  const bin_mapper *y;
  dtype count_type;
  // The slots of one group: those of `x`, or each cell and then one for all that is outside.
  size_t group_slots;
  tallies counted;
  uint64_t weighted_nans;      // Their slot holds their weights, not their number.
  count_table *narrow_values;  // Or null.
  pair_table pairs;
  size_t pending;  // At least as many values as the pairs hold.
  bool repeats;    // The latest pairs mostly fell in one cell.
  uint32_t *slots;
  uint32_t *y_slots;
} histogram;

static void set_up(histogram *self, const bin_mapper *x, const bin_mapper *y) {
  br_reduction *base = &self->base;
  br_arena *arena = base->base.arena;
  self->x = x;
  self->y = y;
  base->has_second = y != NULL;
  if (y) base->second_type = y->type;
  const double cells = (double)x->bins * (y ? y->bins : 1) * (double)max_size(base->group_count, 1);
  expect(cells <= MAX_BINS);
  self->group_slots = y ? (size_t)x->bins * y->bins + 1 : x->nan_slot + 1;
  const size_t slot_count = self->group_slots * max_size(base->group_count, 1);
  base->partial_cells = (double)slot_count;
  const bool is_plain = !y && !base->has_weights && !base->group_count;
  if (is_plain && count_table_pays(x->type, base->expected_rows)) {
    self->narrow_values = new_count_table(arena, x->type, 1, base->expected_rows);
    base->batch_rows = count_table_batch(x->type);
  }
  if (is_plain && x->locator && BY_KEYS(x->type, can_count_pairs, x->locator)) {
    // An odd number of vectors keeps a column's cells out of each other's cache set.
    self->pairs = new_pair_table(arena, ((x->nan_slot + 3) & ~3U) | 4, base->expected_rows);
    // Pairs are so quick that the host's cost for each batch would show.
    if (self->pairs.cells) base->batch_rows = (size_t)4 * BATCH;
  }
  base->notices_nan = is_plain && !self->narrow_values;
  const double tallied_rows = self->narrow_values ? 0 : base->expected_rows;
  self->counted = new_tallies(arena, slot_count, base->has_weights, tallied_rows);
  self->slots = NEW_ARRAY(arena, uint32_t, self->pairs.cells ? base->batch_rows : BATCH);
  if (y) self->y_slots = NEW_ARRAY(arena, uint32_t, BATCH);
}

// Joins the slots of two axes (0 is below, 1 the first bin) into x: a row-major cell, or
// x_bins * y_bins for a row outside.
static void join_slots(uint32_t *x, const uint32_t *y, size_t count, uint32_t x_bins,
                       uint32_t y_bins) {
  const v128_t one = wasm_u32x4_splat(1);
  const v128_t width = wasm_u32x4_splat(y_bins);
  for (size_t i = 0; i < count; i += 4) {
    const v128_t row =
        wasm_u32x4_min(wasm_i32x4_sub(wasm_v128_load(x + i), one), wasm_u32x4_splat(x_bins));
    const v128_t column = wasm_u32x4_min(wasm_i32x4_sub(wasm_v128_load(y + i), one), width);
    const v128_t cell = wasm_i32x4_add(wasm_i32x4_mul(row, width), column);
    wasm_v128_store(x + i, wasm_u32x4_min(cell | wasm_i32x4_eq(column, width),
                                          wasm_u32x4_splat(x_bins * y_bins)));
  }
}

static void add_group_starts(uint32_t *slots, const uint32_t *groups, size_t count,
                             uint32_t group_slots) {
  const v128_t stride = wasm_u32x4_splat(group_slots);
  for (size_t i = 0; i < count; i += 16) {
    UNROLL for (size_t j = 0; j < 16; j += 4) {
      const v128_t start = wasm_i32x4_mul(wasm_v128_load(groups + i + j), stride);
      wasm_v128_store(slots + i + j, wasm_i32x4_add(wasm_v128_load(slots + i + j), start));
    }
  }
}

__attribute__((noinline)) static void flush_pairs(histogram *self) {
  uint32_t totals[MAX_PAIR_SIDE] = {0};
  drain_pairs(self->pairs, totals);
  for (size_t slot = 0; slot < self->x->nan_slot; slot++)
    self->counted.counts[slot] += totals[slot];
  self->pending = 0;
}

enum {
  // Where pairs get no further than this, what follows is taken to be edges, NaN or repeats.
  MIN_PAIRED_RUN = 128,
  MAX_PENDING = 1 << 24,  // Far below what would overflow a cell, and seldom enough to be free.
};

// Counts in pairs where it can, and one value at a time between those runs.
static void count_in_pairs(histogram *self, const void *values, size_t count) {
  const dtype type = self->x->type;
  const pair_table *pairs = &self->pairs;
  for (size_t done = 0; done < count;) {
    const size_t most = min_size(count - done, self->repeats ? PAIRED_GROUP : SIZE_MAX);
    const size_t run = BY_KEYS(type, count_pairs, self->x->locator, self->slots,
                               element_at(values, done, type), most, pairs);
    if (run > 0) self->repeats = mostly_repeats(self->slots);
    done += run;
    const size_t singles = min_size(count - done, run < MIN_PAIRED_RUN ? BATCH : PAIRED_GROUP);
    tally_values(self->x, self->slots, element_at(values, done, type), singles, &self->counted);
    done += singles;
  }
  self->pending += count;
  if (self->pending > MAX_PENDING) flush_pairs(self);
}

static void feed(br_reduction *base, const rows *batch) {
  histogram *self = (histogram *)base;
  const size_t count = batch->count;
  uint32_t *slots = self->slots;
  if (self->narrow_values) {
    add_to_count_table(self->narrow_values, batch->values, count, 0);
    return;
  }
  if (!self->y && !batch->groups && !batch->weights) {
    if (self->pairs.cells) {
      count_in_pairs(self, batch->values, count);
    } else {
      tally_values(self->x, slots, batch->values, count, &self->counted);
    }
    const uint64_t *nans = self->counted.counts + self->x->nan_slot;
    for (size_t sub = 0; sub < SUB_HISTOGRAMS; sub++)
      base->met_nan |= nans[sub * self->counted.sub_stride] > 0;
    return;
  }
  find_slots(self->x, slots, batch->values, count);
  if (self->y) {
    find_slots(self->y, self->y_slots, batch->second, count);
    join_slots(slots, self->y_slots, count, self->x->bins, self->y->bins);
  }
  if (batch->groups) {
    add_group_starts(slots, batch->groups, count, (uint32_t)self->group_slots);
  }
  if (batch->weights) self->weighted_nans += count_nans(batch->values, count, base->base.type);
  add_slots(&self->counted, slots, batch->weights, count);
}

static void add_distinct_values(void *context, const void *values, const uint64_t *counts,
                                size_t count) {
  const histogram *self = context;
  find_slots(self->x, self->slots, values, count);
  tally_counts(self->counted.counts, self->slots, counts, count);
}

static void flush(histogram *self) {
  if (self->narrow_values) visit_count_table(self->narrow_values, add_distinct_values, self);
  if (self->pairs.cells) flush_pairs(self);
  gather_tallies(&self->counted);
}

static double total_in(const tallies *counted, size_t slot) {
  return counted->weighted ? counted->sums[slot] : (double)counted->counts[slot];
}

static br_array count_outside(const histogram *self) {
  const tallies *counted = &self->counted;
  double *outside = NEW_ZEROED(self->base.base.arena, double, 3);
  if (self->y) return (br_array){outside, 3};
  if (self->x->first_bin > 0) {
    outside[0] = total_in(counted, 0);
    outside[1] = total_in(counted, self->x->bins + 1);
  }
  const uint64_t nans =
      counted->weighted ? self->weighted_nans : counted->counts[self->x->nan_slot];
  outside[2] = (double)(self->base.pass.nulls + nans);
  return (br_array){outside, 3};
}

static void finish(br_reduction *base) {
  histogram *self = (histogram *)base;
  flush(self);
  base->results[1] = count_outside(self);
  const size_t groups = max_size(base->group_count, 1);
  const size_t cells = self->y ? self->group_slots - 1 : self->x->bins;
  uint64_t *first = self->counted.counts + (self->y ? 0 : self->x->first_bin);
  for (size_t group = 1; group < groups; group++) {
    memmove(first + group * cells, first + group * self->group_slots, cells * sizeof *first);
  }
  const bool converts = !base->has_weights && self->count_type != DTYPE_INT64;
  if (converts && !convert_counts(first, groups * cells, self->count_type)) {
    br_fail(FAULT_COUNT_OVERFLOW, ROLE_VALUES, 0);
  }
  base->results[0] = (br_array){first, groups * cells};
}

static void put_mapper(writer *to, const bin_mapper *self) {
  put_number(to, self->type);
  put_number(to, self->bins);
  put_number(to, self->locator != NULL);
  if (self->locator) {
    put_number(to, self->first_bin);
    put_number(to, self->threshold_count);
    put_bytes(to, self->thresholds, self->threshold_count * key_size(self->type));
  } else {
    put_bytes(to, (double[]){self->lo, self->step}, 2 * sizeof(double));
  }
}

static bin_mapper *take_mapper(reader *from, br_arena *arena, double value_count) {
  const dtype type = (dtype)take_number(from, DTYPE_FLOAT64);
  const uint32_t bins = (uint32_t)take_number(from, MAX_BINS);
  expect(bins > 0);
  if (!take_number(from, 1)) {
    double rule[2];
    take_into(from, rule, sizeof rule);
    expect(isfinite(rule[0]) && isfinite(rule[1]) && rule[1] > 0);
    return tensorflow_mapper(arena, type, rule[0], rule[1], bins);
  }
  const uint32_t first_bin = (uint32_t)take_number(from, 1);
  const uint32_t nan_slot = bins + 2 * first_bin;
  const size_t count = (size_t)take_number(from, nan_slot - 1);
  const void *thresholds = take_bytes(from, count, key_size(type));
  bin_mapper *self = new_mapper(arena, type, count);
  memcpy(self->thresholds, thresholds, count * key_size(type));
  self->threshold_count = count;
  self->first_bin = first_bin;
  self->bins = bins;
  self->nan_slot = nan_slot;
  return complete_mapper(self, value_count);
}

static void write_plan(const br_reduction *base, writer *plan) {
  const histogram *self = (const histogram *)base;
  put_mapper(plan, self->x);
  put_number(plan, self->y != NULL);
  if (self->y) put_mapper(plan, self->y);
}

static void read_plan(br_reduction *base, reader *plan) {
  br_arena *arena = base->base.arena;
  const bin_mapper *x = take_mapper(plan, arena, base->expected_rows);
  const bin_mapper *y = take_number(plan, 1) ? take_mapper(plan, arena, base->expected_rows) : NULL;
  expect(x->type == base->base.type);
  set_up((histogram *)base, x, y);
}

static void write_partial(br_reduction *base, writer *partial) {
  histogram *self = (histogram *)base;
  flush(self);
  put_number(partial, self->weighted_nans);
  put_tallies(partial, &self->counted, self->counted.slot_count);
}

static void merge(br_reduction *base, reader *partial, uint64_t row_count) {
  histogram *self = (histogram *)base;
  self->weighted_nans += take_number(partial, row_count);
  take_tallies(partial, &self->counted, self->counted.slot_count, row_count);
}

static const steps counting_steps = {.size = sizeof(histogram), .feed = feed, .finish = finish};

const codec counting_codec = {.name = "histogram",
                              .steps = &counting_steps,
                              .write_plan = write_plan,
                              .read_plan = read_plan,
                              .write_partial = write_partial,
                              .merge = merge};

br_reduction *begin_histogram(br_arena *arena, const bin_mapper *x, const bin_mapper *y,
                              size_t group_count, bool weighted, dtype count_type,
                              double expected_rows) {
  histogram *self = new_reduction(arena, &counting_steps, x->type, expected_rows);
  self->base.group_count = group_count;
  self->base.has_weights = weighted;
  self->count_type = count_type;
  set_up(self, x, y);
  return &self->base;
}
