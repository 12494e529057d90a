// Hash aggregation: counts the rows of each distinct value, or sums their weights. Only the
// distinct values are sorted, unless they prove so many that sorting every row is quicker.
#include "core/reduction.h"
#include "core/tallies.h"
#include "group/dictionary.h"
#include "sort/sort.h"

enum {
  // With more distinct values than this, their table misses the cache and a sort is quicker,
  MAX_COUNTED_KEYS = 1 << 18,
  // unless there are too many rows to hold, and then to list.
  MAX_SORTED_ROWS = 1 << 26,
};

typedef struct {
  br_reduction base;
  dtype result_type;
  dictionary found;
  // The counts of 32-bit keys are in `found` itself, if they fit. All else goes by the key's
  // code.
  bool uses_codes;
  tallies by_code;
  uint64_t nans;
  // Once the table is given up: the key of every row so far.
  key *all_keys;
  size_t length;
} value_counts;

static void tally_by_code(value_counts *self, const key *keys, const double *weights,
                          size_t count) {
  uint32_t codes[PADDED_BLOCK];
  BY_KEYS(self->base.base.type, encode_keys, &self->found, codes, keys, NULL, count);
  const tallies old = self->by_code;
  const size_t needed = self->found.next_code;
  if (needed > old.slot_count) {
    self->by_code = new_tallies(self->found.arena, 2 * needed, old.weighted, 0);
    memcpy(self->by_code.counts, old.counts, old.slot_count * sizeof *old.counts);
  }
  add_slots(&self->by_code, codes, weights, count);
}

// Writes each key as often as it has been counted.
static void give_up_table(value_counts *self) {
  const dtype type = self->base.base.type;
  const entry_list listed = BY_KEYS(type, list_entries, &self->found);
  self->all_keys = br_alloc(self->found.arena, self->base.expected_rows * (double)key_size(type));
  for (size_t i = 0; i < key_count(&self->found); i++) {
    const uint32_t code = listed.codes[i];
#pragma clang loop vectorize(disable)
    for (size_t left = self->uses_codes ? self->by_code.counts[code] : code; left > 0; left--) {
      set_key(self->all_keys, self->length++, type, key_at(listed.keys, i, type));
    }
  }
}

static void feed(br_reduction *base, const rows *batch) {
  value_counts *self = (value_counts *)base;
  const dtype type = base->base.type;
  int64_t block[PADDED_BLOCK];
  for (size_t i = 0; i < batch->count; i += BLOCK) {
    const size_t count = min_size(BLOCK, batch->count - i);
    key *keys = self->all_keys ? key_address(self->all_keys, self->length, type) : block;
    self->nans += BY_KEYS(type, to_keys, keys, element_at(batch->values, i, type), count, type);
    if (self->all_keys) {
      self->length += count;
      continue;
    }
    if (self->uses_codes) {
      tally_by_code(self, keys, batch->weights ? batch->weights + i : NULL, count);
    } else {
      count_keys_32(&self->found, keys, count);
    }
    const bool crowded = self->found.hashed && key_count(&self->found) > MAX_COUNTED_KEYS;
    if (crowded && !batch->weights && base->expected_rows <= MAX_SORTED_ROWS) give_up_table(self);
  }
}

// This and the next write the distinct keys in order and their counts, and return how many.
static size_t read_table(const value_counts *self, key *keys, double *counts) {
  const dtype type = self->base.base.type;
  const size_t count = key_count(&self->found);
  const double *sums = tallies_as_doubles(&self->by_code);
  const entry_list listed = BY_KEYS(type, list_entries, &self->found);
  uint32_t *order = NEW_ARRAY(self->found.arena, uint32_t, count);
  BY_KEYS(type, order_keys, self->found.arena, order, listed.keys, count);
  for (size_t i = 0; i < count; i++) {
    const uint32_t code = listed.codes[order[i]];
    set_key(keys, i, type, key_at(listed.keys, order[i], type));
    counts[i] = self->uses_codes ? sums[code] : code;
  }
  return count;
}

static size_t count_runs(const value_counts *self, key *keys, double *counts) {
  const dtype type = self->base.base.type;
  const size_t length = self->length;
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
  return last + 1;
}

static void finish(br_reduction *base) {
  const value_counts *self = (value_counts *)base;
  br_arena *arena = base->base.arena;
  const size_t most = self->all_keys ? self->length : key_count(&self->found);
  key *keys = self->all_keys ? self->all_keys : NEW_ARRAY(arena, int64_t, most);
  double *counts = NEW_ARRAY(arena, double, most + 1);
  // NaN's key is the last.
  const size_t count =
      (self->all_keys ? count_runs : read_table)(self, keys, counts) - (self->nans > 0);
  BY_KEYS(base->base.type, from_keys, keys, keys, count, self->result_type);
  counts[count] = (double)(base->pass.nulls + self->nans);
  base->results[0] = (br_array){keys, count};
  base->results[1] = (br_array){counts, count};
  base->results[2] = (br_array){counts + count, 1};
}

static const steps value_count_steps = {
    .size = sizeof(value_counts), .feed = feed, .finish = finish};

br_reduction *br_begin_value_counts(br_arena *arena, dtype type, dtype result_type, bool weighted,
                                    double most_rows, uint32_t seed) {
  value_counts *self = new_reduction(arena, &value_count_steps, type, most_rows);
  self->base.has_weights = weighted;
  self->result_type = result_type;
  self->found = BY_KEYS(type, new_dictionary, arena, most_rows, seed);
  self->uses_codes = weighted || key_size(type) == 8 || most_rows > UINT32_MAX;
  self->by_code = new_tallies(arena, 32, weighted, 0);
  return &self->base;
}
