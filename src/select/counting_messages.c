// A counting pass's key ranges as a plan, and what it found as a partial.
#include "select/counting_pass.h"
#include "sort/sort.h"

void put_ranges(writer *plan, const counting_pass *self) {
  put_number(plan, self->channels);
  put_number(plan, self->counts_gaps);
  put_number(plan, self->range_count);
  for (const key_range *each = self->ranges; each < self->ranges + self->range_count; each++) {
    put_interval(plan, each->keys);
    put_number(plan, each->group);
    put_number(plan, each->shift >= 0);
    put_number(plan, each->capacity);
  }
}

static key_range take_range(reader *plan, const counting_pass *self) {
  const interval keys = take_interval(plan, self->type);
  expect(keys.lo <= keys.hi && encloses(number_keys(self->type), keys));
  const size_t last_group = max_size(self->group_count, self->channels) - 1;
  const uint32_t group = (uint32_t)take_number(plan, last_group);
  if (!take_number(plan, 1))
    return keeping_range(keys, group, (size_t)take_number(plan, INT32_MAX));
  return counting_range(keys, group, max_size(2, (size_t)take_number(plan, MAX_BUCKETS)));
}

// Only a count table can tell channels apart.
static void expect_whole_channels(const counting_pass *self) {
  expect(self->range_count == self->channels && self->group_count == 0 && !self->weighted);
  expect(!is_floating(self->type) && element_size(self->type) <= 2);
  for (const key_range *each = self->ranges; each < self->ranges + self->range_count; each++) {
    expect(each->shift == 0 && encloses(each->keys, number_keys(self->type)));
  }
}

void take_ranges(reader *plan, counting_pass *self) {
  self->channels = (size_t)take_number(plan, SUB_HISTOGRAMS);
  self->counts_gaps = take_number(plan, 1);
  self->range_count = (size_t)take_number(plan, bytes_left(plan) / sizeof(interval));
  expect(self->channels > 0 && self->range_count > 0);
  self->ranges = NEW_ARRAY(self->arena, key_range, self->range_count);
  for (size_t i = 0; i < self->range_count; i++) {
    const key_range next = self->ranges[i] = take_range(plan, self);
    if (i == 0) continue;
    const key_range *before = self->ranges + i - 1;
    expect(before->group < next.group ||
           (before->group == next.group && before->keys.hi < next.keys.lo));
  }
  if (self->channels > 1) expect_whole_channels(self);
}

// The keys of a narrow range differ little, so they are delta-coded, as counts are. Those that a
// sample lets through are too many for that to pay, and go no further than another thread.
static bool packs_keys(const counting_pass *self) {
  return !self->counts_gaps && key_size(self->type) == 8;
}

void put_pass_counts(writer *partial, counting_pass *self) {
  flush_counting_pass(self);
  put_number(partial, self->nans);
  for (size_t gap = 0; self->counts_gaps && gap <= self->range_count; gap++) {
    put_number(partial, self->tallies[2 * gap]);
  }
  for (size_t i = 0; i < self->range_count; i++) {
    const key_range *each = self->ranges + i;
    const uint64_t count = count_in_range(self, i);
    put_number(partial, count);
    if (count == 0) continue;
    if (each->shift >= 0) {
      put_interval(partial, each->seen);
      put_counts(partial, each->store, each->capacity);
    } else if (count <= each->capacity) {
      if (packs_keys(self)) {
        // In order, they differ less still.
        if (!each->weights)
          sort_keys_64(each->store, NEW_ARRAY(self->arena, int64_t, count), (size_t)count);
        put_counts(partial, each->store, (size_t)count);
      } else {
        put_bytes(partial, each->store, (size_t)count * key_size(self->type));
      }
      if (each->weights) put_bytes(partial, each->weights, (size_t)count * sizeof(double));
    }
  }
  if (self->sums) put_weight_histogram(partial, self->sums);
}

static void take_kept(reader *partial, const key_range *into, uint64_t held, uint64_t count,
                      const counting_pass *self) {
  const dtype type = self->type;
  // The keys of a key range that overflows are of no use.
  if (count > into->capacity) return;
  uint64_t *unpacked = packs_keys(self) ? NEW_ZEROED(self->arena, uint64_t, count) : NULL;
  if (unpacked) take_counts(partial, unpacked, (size_t)count, UINT64_MAX);
  const void *keys = unpacked ? unpacked : take_bytes(partial, (size_t)count, key_size(type));
  const void *weights = take_bytes(partial, into->weights ? (size_t)count : 0, sizeof(double));
  if (held + count > into->capacity) return;
  if (into->weights) memcpy(into->weights + held, weights, (size_t)count * sizeof(double));
  memcpy(key_address(into->store, (size_t)held, type), keys, (size_t)count * key_size(type));
}

void take_pass_counts(reader *partial, counting_pass *self, uint64_t row_count) {
  const uint64_t nans = take_number(partial, row_count);
  uint64_t left = row_count;
  self->nans += nans;
  for (size_t gap = 0; self->counts_gaps && gap <= self->range_count; gap++) {
    const uint64_t count = take_number(partial, left);
    expect(gap < self->range_count || count >= nans);
    self->tallies[2 * gap] += count;
    left -= count;
  }
  for (size_t i = 0; i < self->range_count; i++) {
    key_range *each = self->ranges + i;
    const uint64_t held = count_in_range(self, i);
    const uint64_t count = take_number(partial, left);
    self->tallies[2 * i + 1] += count;
    left -= count;
    if (count == 0) continue;
    if (each->shift < 0) {
      void *mark = br_mark(self->arena);
      take_kept(partial, each, held, count, self);
      br_release(self->arena, mark);
      continue;
    }
    const interval seen = take_interval(partial, self->type);
    expect(seen.lo <= seen.hi && encloses(each->keys, seen));
    each->seen = hull(each->seen, seen);
    expect(take_counts(partial, each->store, each->capacity, count) == count);
  }
  expect(!self->counts_gaps || left == 0);
  if (self->sums) take_weight_histogram(partial, self->sums);
}
