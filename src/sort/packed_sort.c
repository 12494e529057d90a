// Sorts an ordering's packed keys: by a counting sort if its sort keys are short, by a sample sort
// if it is long, and otherwise by quicksort.
#include "core/arena.h"
#include "sort/distribution.h"
#include "sort/sort_key.h"

// Sort keys up to this long are counted: all of an 8- or 16-bit type, with its missing flag.
enum { MAX_COUNTED_BITS = 17 };

// The packed keys lie within the bounds, and have the first digit.
static void sort_all_digits(const br_ordering *self, packed_key *packed, size_t count,
                            interval bounds) {
  sort_between_64(packed, self->spare, count, bounds.lo, bounds.hi, self->index_bits);
  break_ties(self, packed, count, self->columns, digit_end(self, 0));
}

// For a single row whose sort keys are short.
static void sort_by_counting(const br_ordering *self) {
  const int index_bits = self->index_bits;
  const size_t values = (size_t)1 << self->bits;
  uint32_t *starts = NEW_ZEROED(self->arena, uint32_t, values + 1);
  packed_key *packed = self->packed;
  packed_key block[PADDED_BLOCK];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    const size_t count = pack_block(block, self, first);
#pragma clang loop unroll_count(4)
    for (size_t i = 0; i < count; i++) starts[(block[i] >> index_bits) + 1]++;
  }
  for (size_t value = 1; value < values; value++) starts[value] += starts[value - 1];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    const size_t count = pack_block(block, self, first);
#pragma clang loop unroll_count(4)
    for (size_t i = 0; i < count; i++) packed[starts[block[i] >> index_bits]++] = block[i];
  }
}

INLINE interval first_digits(const br_ordering *self) {
  return (interval){0, (int64_t)ones(digit_end(self, 0) + self->index_bits)};
}

static distribution *distribute_packed(const br_ordering *self) {
  const size_t size = sample_size(self->kept_count);
  packed_key *sample = self->packed;
  for (size_t i = 0; i < size;) {
    sample[i] = random_place(self->count);
    i += !self->kept || bit_at(self->kept, sample[i]);
  }
  change_digit(sample, size, self->columns, 0, digit_end(self, 0), self->index_bits);
  sort_keys_64(sample, self->spare, size);
  distribution *parts = new_distribution_64(self->arena, self->packed, self->kept_count, sample,
                                            self->index_bits, max_stable_part(self->arena));
  if (!parts) return NULL;
  packed_key block[PADDED_BLOCK];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    distribute_64(parts, block, pack_block(block, self, first));
  }
  end_distribution_64(parts, self->arena);
  return parts;
}

static void sort_parts(const br_ordering *self, const distribution *parts, packed_visitor *visit,
                       void *context) {
  for (size_t part = 0, done = 0; part < parts->part_count; part++) {
    const size_t count = gather_part_64(parts, part);
    sort_all_digits(self, parts->gathered, count, part_bounds(parts, part, first_digits(self)));
    visit(context, parts->gathered, count, done);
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
// the cache. So the whole keys of a single long column are distributed, and each part is packed
// afresh. NOLINTNEXTLINE(misc-no-recursion): a part only borrows its keys, so it does not come
// here.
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
    br_ordering *part = br_new_ordering(self->arena, count, count, 1);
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
  const size_t width = self->kept ? count : self->width;
  const bool is_one_row = width == count && !self->in_order;
  const bool is_long = is_one_row && count >= MIN_DISTRIBUTED;
  if (is_long && digit_end(self, 0) < self->bits && sort_wide_column(self, visit, context)) return;
  // The last block is written whole before a mask shortens it.
  self->packed = NEW_ARRAY(self->arena, packed_key, self->kept ? count + BLOCK : count);
  self->spare = NEW_ARRAY(self->arena, packed_key, min_size(width, CACHED_KEYS));
  if (is_one_row && self->bits <= MAX_COUNTED_BITS && count > 32U + (1U << self->bits) / 4) {
    sort_by_counting(self);
    visit(context, self->packed, count, 0);
    return;
  }
  const distribution *parts = is_long ? distribute_packed(self) : NULL;
  if (parts) {
    sort_parts(self, parts, visit, context);
    return;
  }
  packed_key *next = self->packed;
  for (size_t first = 0; first < self->count; first += BLOCK) next += pack_block(next, self, first);
  for (size_t start = 0; start < count; start += width) {
    sort_all_digits(self, self->packed + start, width, first_digits(self));
    visit(context, self->packed + start, width, start);
  }
}

// NOLINTEND(misc-no-recursion)
