// Counts the rows of each distinct value, or sums their weights.
//
// It starts as a hash aggregation, and sorts only the distinct values. If those prove so many that
// the table is slow or large, it reads the rows again, in at most 16 bytes each. Dense values then
// take a counting sort. Others are all sorted, and any weights are added in one more pass, which
// finds each row's value by binary search.
#include "core/reduction.h"
#include "core/tallies.h"
#include "group/dictionary.h"
#include "group/group.h"
#include "sort/sort.h"

enum {
  // A table with more keys than this misses the cache, and a sort is quicker.
  MAX_CACHED_KEYS = 1 << 18,
  // With weights a sort is slower, so a hash table is kept until it is about to double again.
  MAX_WEIGHTED_KEYS = 2 * MAX_CACHED_KEYS - BLOCK,
  // A sort is also quicker where each key has fewer rows than this, unless the keys are few.
  MIN_ROWS_PER_KEY = 32,
  FEW_KEYS = 1 << 13,
  // More rows than this do not fit in memory, so the table is all there is.
  MAX_SORTED_ROWS = 100000000,
};

typedef enum {
  USING_TABLE,
  FINDING_RANGE,  // For the rest of the pass in which the table is given up.
  COUNTING_DENSELY,
  COLLECTING,
  WEIGHING,
} stage;

typedef struct {
  br_reduction base;
  dtype result_type;
  stage stage;
  dictionary found;
  size_t max_hashed_keys, max_direct_keys;
  // The counts of 32-bit keys are in `found` itself, if they fit. All else goes by the key's code.
  bool uses_codes;
  tallies by_code;
  uint64_t nans;
  interval range;
  // The key of every row collected; in the end, the distinct keys in order and their counts.
  key *keys;
  double *counts;
  size_t length;
} value_counts;

static void tally_by_code(value_counts *self, const key *keys, const double *weights,
                          size_t count) {
  uint32_t codes[PADDED_BLOCK];
  BY_KEYS(self->base.base.type, encode_keys, &self->found, codes, keys, NULL, count);
  const tallies old = self->by_code;
  const size_t needed = self->found.next_code;
  if (needed > old.slot_count) {
    self->by_code = new_tallies(self->found.arena, min_size(2 * needed, FIRST_CODE + MAX_GROUPS),
                                old.weighted, 0);
    memcpy(self->by_code.counts, old.counts, old.slot_count * sizeof *old.counts);
  }
  add_slots(&self->by_code, codes, weights, count);
}

// The searches of a block take each step together, so that their cache misses overlap.
INLINE void add_weights(const value_counts *self, const key *keys, const double *weights,
                        size_t count, dtype type) {
  uint32_t found[BLOCK] = {0};
  const key *distinct = self->keys;
  for (size_t left = self->length; left > 1; left -= left / 2) {
    const size_t step = left / 2;
#pragma clang loop vectorize(disable) unroll_count(2)
    for (size_t i = 0; i < count; i++) {
      found[i] += key_at(distinct, found[i] + step, type) <= key_at(keys, i, type) ? step : 0;
    }
  }
  tally_weights(self->counts, found, weights, count);
}

static bool is_dense(const value_counts *self) {
  return (uint64_t)self->range.hi - (uint64_t)self->range.lo < (uint64_t)self->base.expected_rows;
}

// Counts start as -0, which no sum is, so that a value whose weights add up to 0 is still listed.
static void count_densely(const value_counts *self, const key *keys, const double *weights,
                          size_t count) {
  const dtype type = self->base.base.type;
  const size_t last = self->length - 1;
  const uint32_t lowest = (uint32_t)self->range.lo;
  double *counts = self->counts;
  uint32_t slots[BLOCK];
  // Another thread may have changed the values since their range was found.
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < count; i++)
    slots[i] = min_size((uint32_t)key_at(keys, i, type) - lowest, last);
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < count; i++) counts[slots[i]] += weights ? weights[i] + 0.0 : 1;
}

static void add_to_table(value_counts *self, key *keys, const double *weights, size_t count) {
  self->uses_codes ? tally_by_code(self, keys, weights, count)
                   : count_keys_32(&self->found, keys, count);
  const size_t limit = self->found.hashed ? self->max_hashed_keys : self->max_direct_keys;
  if (key_count(&self->found) <= limit) return;
  self->stage = FINDING_RANGE;
  self->range = (interval){self->found.lowest, self->found.highest};
}

static void feed(br_reduction *base, const rows *batch) {
  value_counts *self = (value_counts *)base;
  const dtype type = base->base.type;
  int64_t block[PADDED_BLOCK];
  for (size_t i = 0; i < batch->count; i += BLOCK) {
    const size_t count = min_size(BLOCK, batch->count - i);
    const double *weights = batch->weights ? batch->weights + i : NULL;
    key *keys = self->stage == COLLECTING ? key_address(self->keys, self->length, type) : block;
    self->nans += BY_KEYS(type, to_keys, keys, element_at(batch->values, i, type), count, type);
    if (self->stage == USING_TABLE) {
      add_to_table(self, keys, weights, count);
    } else if (self->stage == FINDING_RANGE) {
      // Sparse values soon show that they are.
      if (!is_dense(self)) continue;
      const min_max found = BY_KEYS(type, scan_min_max, keys, count);
      self->range = hull(self->range, (interval){found.lo, found.hi});
    } else if (self->stage == COUNTING_DENSELY) {
      count_densely(self, keys, weights, count);
    } else if (self->stage == COLLECTING) {
      self->length += count;
    } else {
      key_size(type) == 8 ? add_weights(self, keys, weights, count, DTYPE_INT64)
                          : add_weights(self, keys, weights, count, DTYPE_INT32);
    }
  }
}

static void read_table(value_counts *self) {
  br_arena *arena = self->base.base.arena;
  const dtype type = self->base.base.type;
  const size_t count = self->length = key_count(&self->found);
  const double *sums = tallies_as_doubles(&self->by_code);
  const entry_list listed = BY_KEYS(type, list_entries, &self->found);
  uint32_t *order = NEW_ARRAY(arena, uint32_t, count);
  BY_KEYS(type, order_keys, arena, order, listed.keys, count);
  self->keys = br_alloc(arena, (double)count * (double)key_size(type));
  self->counts = NEW_ARRAY(arena, double, count + 1);
  for (size_t i = 0; i < count; i++) {
    const uint32_t code = listed.codes[order[i]];
    set_key(self->keys, i, type, key_at(listed.keys, order[i], type));
    self->counts[i] = self->uses_codes ? sums[code] : code;
  }
}

// Sorts the keys, and run-length encodes them in place.
static void count_runs(value_counts *self) {
  const dtype type = self->base.base.type;
  const size_t length = self->length;
  key *keys = self->keys;
  double *counts = self->counts;
  // The counts are not yet written, so they can be the spare.
  BY_KEYS(type, sort_keys, keys, (key *)counts, length);
  size_t last = 0;
  int64_t previous = key_at(keys, 0, type);
  for (size_t i = 0, start = 0; i < length; i++) {
    const int64_t own = key_at(keys, i, type);
    last += own != previous;
    start = own != previous ? i : start;
    set_key(keys, last, type, previous = own);
    counts[last] = (double)(i + 1 - start);
  }
  self->length = min_size(length, last + 1);
}

static void drop_empty_counts(value_counts *self) {
  const dtype type = self->base.base.type;
  uint64_t *counts = (uint64_t *)self->counts;
  size_t kept = 0;
  for (size_t i = 0; i < self->length; i++) {
    set_key(self->keys, kept, type, self->range.lo + (int64_t)i);
    counts[kept] = counts[i];
    kept += counts[i] != (uint64_t)INT64_MIN;
  }
  self->length = kept;
}

static void give_up_table(value_counts *self) {
  br_arena *arena = self->base.base.arena;
  empty_arena(self->found.arena);
  self->keys = br_alloc(arena, self->base.expected_rows * (double)key_size(self->base.base.type));
  self->counts = NEW_ARRAY(arena, double, self->base.expected_rows + 1);
  self->stage = is_dense(self) ? COUNTING_DENSELY : COLLECTING;
  if (self->stage == COLLECTING) return;
  self->length = (size_t)(self->range.hi - self->range.lo) + 1;
  for (size_t i = 0; i < self->length; i++) self->counts[i] = -0.0;
}

static bool end_pass(br_reduction *base) {
  value_counts *self = (value_counts *)base;
  if (self->stage == USING_TABLE) read_table(self);
  if (self->stage == COUNTING_DENSELY) drop_empty_counts(self);
  if (self->stage == COLLECTING) count_runs(self);
  if (self->stage == FINDING_RANGE) {
    give_up_table(self);
  } else if (self->stage == COLLECTING && base->has_weights) {
    memset(self->counts, 0, self->length * sizeof *self->counts);
    self->stage = WEIGHING;
  } else {
    return false;
  }
  self->nans = 0;
  return true;
}

static void finish(br_reduction *base) {
  const value_counts *self = (value_counts *)base;
  // NaN's key is the last.
  const size_t count = self->length - (self->nans > 0 && self->length > 0);
  BY_KEYS(base->base.type, from_keys, self->keys, self->keys, count, self->result_type);
  self->counts[count] = (double)(base->pass.nulls + self->nans);
  base->results[0] = (br_array){self->keys, count};
  base->results[1] = (br_array){self->counts, count};
  base->results[2] = (br_array){self->counts + count, 1};
}

static const steps value_count_steps = {
    .size = sizeof(value_counts), .feed = feed, .end_pass = end_pass, .finish = finish};

br_reduction *begin_value_counts(br_arena *arena, dtype type, dtype result_type, bool weighted,
                                 double most_rows, uint32_t seed) {
  value_counts *self = new_reduction(arena, &value_count_steps, type, most_rows);
  self->base.has_weights = weighted;
  self->result_type = result_type;
  self->max_hashed_keys = self->max_direct_keys = MAX_GROUPS;
  if (most_rows > FEW_KEYS && most_rows <= MAX_SORTED_ROWS) {
    arena = new_child_arena(arena);
    const size_t repaid = max_size((size_t)most_rows / MIN_ROWS_PER_KEY, FEW_KEYS);
    self->max_hashed_keys = weighted ? MAX_WEIGHTED_KEYS : min_size(repaid, MAX_CACHED_KEYS);
    self->max_direct_keys = MAX_CACHED_KEYS;
  }
  self->found = BY_KEYS(type, new_dictionary, arena, most_rows, seed);
  self->found.max_range = self->max_direct_keys;
  self->uses_codes = weighted || key_size(type) == 8 || most_rows > UINT32_MAX;
  self->by_code = new_tallies(arena, 32, weighted, 0);
  return &self->base;
}

const br_array *br_value_counts(br_call *call, dtype result_type, uint32_t seed) {
  return run_reduction(call,
                       begin_value_counts(call->arena, values_type(call), result_type,
                                          has_column(call, ROLE_WEIGHTS), call->length, seed));
}
