// Sorts an ordering's packed keys: by a counting sort if its sort keys are short, by a sample sort
// if it is long, and otherwise by quicksort.
#include "core/arena.h"
#include "sort/distribution.h"
#include "sort/sort_key.h"

enum {
  // Sort keys up to this long are counted: all of an 8- or 16-bit type, with its missing flag.
  MAX_COUNTED_BITS = 17,
  // About what a float64 spends on its exponent.
  MAX_SKIPPED_BITS = 12,
};

// The packed keys lie within the bounds, and have the digit from bit `start`.
static void sort_all_digits(const br_ordering *self, packed_key *packed, size_t count,
                            interval bounds, int start) {
  sort_between_64(packed, self->spare, count, bounds.lo, bounds.hi, self->index_bits);
  break_ties(self, packed, count, self->columns, digit_end(self, start));
}

// For a single row whose sort keys are short.
static void sort_by_counting(const br_ordering *self) {
  const int index_bits = self->index_bits;
  const size_t values = (size_t)1 << self->bits;
  uint32_t *starts = NEW_ZEROED(self->arena, uint32_t, values + 1);
  packed_key *packed = self->packed;
  packed_key block[PADDED_BLOCK];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    const size_t count = pack_block(block, self, first, 0);
#pragma clang loop unroll_count(4)
    for (size_t i = 0; i < count; i++) starts[(block[i] >> index_bits) + 1]++;
  }
  for (size_t value = 1; value < values; value++) starts[value] += starts[value - 1];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    const size_t count = pack_block(block, self, first, 0);
#pragma clang loop unroll_count(4)
    for (size_t i = 0; i < count; i++) packed[starts[block[i] >> index_bits]++] = block[i];
  }
}

INLINE interval first_digits(const br_ordering *self) {
  return (interval){0, (int64_t)ones(digit_end(self, 0) + self->index_bits)};
}

INLINE size_t kept_width(const br_ordering *self) {
  return self->kept ? self->kept_count : self->width;
}

INLINE bool is_one_unsorted_row(const br_ordering *self) {
  return kept_width(self) == self->kept_count && !self->in_order;
}

static void allocate_packed(br_ordering *self) {
  const size_t count = self->kept_count;
  // The last block is written whole before a mask shortens it.
  self->packed = NEW_ARRAY(self->arena, packed_key, self->kept ? count + BLOCK : count);
  self->spare = NEW_ARRAY(self->arena, packed_key, min_size(kept_width(self), CACHED_KEYS));
}

static void sort_each_row(const br_ordering *self, packed_visitor *visit, void *context) {
  const size_t width = kept_width(self);
  packed_key *next = self->packed;
  for (size_t first = 0; first < self->count; first += BLOCK)
    next += pack_block(next, self, first, 0);
  for (size_t start = 0; start < self->kept_count; start += width) {
    sort_all_digits(self, self->packed + start, width, first_digits(self), 0);
    visit(context, self->packed + start, width, start);
  }
}

void sort_packed_whole(br_ordering *self, packed_visitor *visit, void *context) {
  const size_t count = self->kept_count;
  allocate_packed(self);
  if (is_one_unsorted_row(self) && self->bits <= MAX_COUNTED_BITS &&
      count > 32U + (1U << self->bits) / 4) {
    sort_by_counting(self);
    visit(context, self->packed, count, 0);
  } else {
    sort_each_row(self, visit, context);
  }
}

// Packed keys of random rows, in order.
static const packed_key *take_sample(const br_ordering *self) {
  const size_t size = sample_size(self->kept_count);
  packed_key *sample = NEW_ARRAY(self->arena, packed_key, 2 * size);
  for (size_t i = 0; i < size;) {
    sample[i] = random_place(self->count);
    i += !self->kept || bit_at(self->kept, sample[i]);
  }
  change_digit(sample, size, self->columns, 0, digit_end(self, 0), self->index_bits);
  sort_keys_64(sample, sample + size, size);
  return sample;
}

static bool has_ties(const br_ordering *self, const packed_key *sample) {
  for (size_t i = 1; i < sample_size(self->kept_count); i++) {
    const bool is_same_row = sample[i - 1] == sample[i];
    if (!is_same_row && are_tied(sample[i - 1], sample[i], self->index_bits)) return true;
  }
  return false;
}

INLINE bool share_leading_bits(interval bounds, int bits) {
  return (bounds.lo ^ bounds.hi) >> (PACKED_BITS - bits) == 0;
}

// The leading bits that a part's keys share need no room in their digit, and a digit that reaches
// further leaves fewer ties. This is how many nearly every part shares.
static int skipped_bits(const br_ordering *self, const distribution *parts) {
  int bits = (int)min_size(self->bits - digit_end(self, 0), MAX_SKIPPED_BITS);
  for (; bits > 0; bits--) {
    size_t others = 0;
    for (size_t part = 0; part < parts->part_count; part++) {
      others += !share_leading_bits(part_bounds(parts, part, first_digits(self)), bits);
    }
    if (others <= parts->part_count / 32) break;
  }
  return bits;
}

static void sort_by_parts(const br_ordering *self, distribution *parts, packed_visitor *visit,
                          void *context) {
  const int skipped = skipped_bits(self, parts);
  packed_key leading[PADDED_BLOCK];
  packed_key later[PADDED_BLOCK];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    const size_t count = pack_block(leading, self, first, 0);
    if (skipped > 0) pack_block(later, self, first, skipped);
    distribute_64(parts, skipped > 0 ? later : leading, leading, count);
  }
  end_distribution_64(parts, self->arena);
  packed_key *packed = parts->gathered;
  for (size_t part = 0, done = 0; part < parts->part_count; part++) {
    const size_t count = gather_part_64(parts, part);
    interval bounds = part_bounds(parts, part, first_digits(self));
    const bool skips = share_leading_bits(bounds, skipped);
    if (skips) {
      bounds.lo = (int64_t)((packed_key)bounds.lo << skipped & ones(PACKED_BITS));
      bounds.hi = (int64_t)(((packed_key)bounds.hi << skipped | ones(skipped)) & ones(PACKED_BITS));
    } else {
      change_digit(packed, count, self->columns, 0, digit_end(self, 0), self->index_bits);
    }
    sort_all_digits(self, packed, count, bounds, skips ? skipped : 0);
    visit(context, packed, count, done);
    done += count;
  }
}

// One part of a column, as an ordering of its own.
typedef struct {
  const uint32_t *rows;  // The row that each of its keys came from.
  int index_bits;
  size_t earlier;
  packed_visitor *visit;
  void *context;
} column_part;

static void visit_column_part(void *context, packed_key *sorted, size_t count, size_t done) {
  const column_part part = *(column_part *)context;
#pragma clang loop unroll_count(4) vectorize(disable)
  for (packed_key *next = sorted; next < sorted + count; next++) {
    const uint32_t place = index_of(*next, part.index_bits);
    *next ^= place ^ part.rows[place];
  }
  part.visit(part.context, sorted, count, part.earlier + done);
}

// NOLINTBEGIN(misc-no-recursion): a part only borrows its keys, so it is not split this way again.

// A 64-bit key does not fit beside its index, and reading the rest of it for each tie would miss
// the cache. So the whole keys of a single column with ties are distributed, and each part is
// packed afresh.
static bool sort_wide_column(br_ordering *self, packed_visitor *visit, void *context) {
  const key_column *column = self->columns;
  if (self->column_count > 1 || column->keys != self->keys || self->kept) return false;
  const distribution *parts = distribute_in_place_64(self->arena, self->keys, self->count, true);
  if (!parts) return false;
  self->packed = self->keys;
  column_part next = {parts->gathered_indices, self->index_bits, 0, visit, context};
  for (size_t i = 0; i < parts->part_count; i++) {
    const size_t count = gather_part_64(parts, column->flip ? parts->part_count - 1 - i : i);
    void *mark = br_mark(self->arena);
    br_ordering *part = new_ordering(self->arena, count, count, 1);
    part->index_bits = self->index_bits;
    add_column(part, parts->gathered, column->type, column->flip);
    sort_packed(part, visit_column_part, &next);
    br_release(self->arena, mark);
    next.earlier += count;
  }
  return true;
}

void sort_packed(br_ordering *self, packed_visitor *visit, void *context) {
  const size_t count = self->kept_count;
  if (!is_one_unsorted_row(self) || count < MIN_DISTRIBUTED || self->bits <= MAX_COUNTED_BITS) {
    sort_packed_whole(self, visit, context);
    return;
  }
  const packed_key *sample = take_sample(self);
  const bool needs_whole_keys = digit_end(self, 0) < self->bits && has_ties(self, sample);
  if (needs_whole_keys && sort_wide_column(self, visit, context)) return;
  allocate_packed(self);
  distribution *parts = new_distribution_64(self->arena, self->packed, count, sample,
                                            self->index_bits, max_stable_part(self->arena));
  if (parts) {
    sort_by_parts(self, parts, visit, context);
  } else {
    sort_each_row(self, visit, context);
  }
}

// NOLINTEND(misc-no-recursion)
