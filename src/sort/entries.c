// Makes an ordering's entries and sorts them, digit by digit.
#include "core/arena.h"
#include "sort/ordering.h"

enum {
  // The top bits of the entries that are counted. That is all of an 8- or 16-bit type, with its
  // flag.
  CELL_BITS = 17,
  // Cells are joined into buckets of about this many entries, which are then sorted in cache,
  BUCKET_ENTRIES = 16384,
  // unless that makes more buckets than the cache can fill at once.
  MAX_BUCKETS = 2048,
  // A bucket's entries share these top bits, which leaves their digit room for as many more: about
  // what a float64 wastes on its exponent.
  MAX_SHARED_BITS = 10,
  // Entries whose keys are read together: more than the cache can fetch at once.
  LOOK_AHEAD = 128,
};

// Where the digit that starts at this bit of the fields ends.
INLINE int digit_end(const br_ordering *self, int start) {
  return (int)min_size(start + ENTRY_BITS - self->index_bits, self->bits);
}

// How a field's number is shifted into the entry of a digit that ends at `end`.
INLINE int right_shift(const field *of, int end) {
  return of->dropped + (of->end > end ? of->end - end : 0);
}

INLINE int left_shift(const field *of, int end, int index_bits) {
  return index_bits + (end > of->end ? end - of->end : 0);
}

INLINE entry ones(int bits) { return ((entry)1 << bits) - 1; }

// The field that has this bit.
INLINE const field *field_at(const field *next, int bit) {
  while (next->end <= bit) next++;
  return next;
}

// Writes entries with the digit from `start` for up to BLOCK elements, and returns how many of them
// the mask keeps.
static size_t make_block(entry *entries, const br_ordering *self, size_t first, int start) {
  const size_t count = min_size(BLOCK, self->count - first);
  v128_t indices = wasm_i64x2_make((int64_t)first, (int64_t)first + 1);
  for (size_t i = 0; i < count; i += 2) {
    wasm_v128_store(entries + i, indices);
    indices = wasm_i64x2_add(indices, wasm_i64x2_splat(2));
  }
  const int end = digit_end(self, start);
  const field *next = start < end ? field_at(self->fields, start) : NULL;
  for (int done = start; done < end; done = next++->end) {
    BY_KEYS(next->type, pack_field, entries, next, first, count, right_shift(next, end),
            left_shift(next, end, self->index_bits), ones(end - start + self->index_bits));
  }
  if (!self->kept) return count;
  compact(entries, self->kept + first / 8, count, sizeof(entry));
  return count_bits(self->kept, first, count);
}

INLINE int64_t key_of(const field *of, uint32_t index) {
  return key_size(of->type) == 8 ? ((const int64_t *)of->keys)[index]
                                 : ((const int32_t *)of->keys)[index];
}

// Gives the entries the digit from `start` to `end`, which begins in the field `next`.
static void change_digit(entry *entries, size_t count, const field *next, int start, int end,
                         int index_bits) {
  const entry all = ones(end - start + index_bits);
  entry old_bits = ones(index_bits);
  for (int done = start; done < end; done = next++->end, old_bits = all) {
    const field of = *next;
    const int right = right_shift(next, end);
    const int left = left_shift(next, end, index_bits);
#pragma clang loop vectorize(disable)
    for (size_t i = 0; i < count; i++) {
      const int64_t one = key_of(&of, index_of(entries[i], index_bits));
      const uint64_t number = (uint64_t)(one ^ of.flip) - (uint64_t)of.least;
      entries[i] = (entries[i] & old_bits) | (number >> right << left & all);
    }
  }
}

typedef struct {
  size_t length;
  bool differs;  // Whether any two tied entries have different keys.
} preview;

// Reads the keys of the next few tied entries. No branch waits for a key, so the cache misses
// overlap, as they would not from one short run to the next.
static preview look_ahead(const entry *entries, size_t count, field of, int index_bits) {
  const entry largest_index = ones(index_bits);
  int64_t last_key = 0;
  bool follows_tie = false;
  bool differs = false;
  size_t i = 0;
  for (; i < count && (i < LOOK_AHEAD || (follows_tie && !differs)); i++) {
    const bool tied = (entries[i] ^ entries[i + 1]) <= largest_index;
    const int64_t one =
        key_of(&of, index_of(entries[i], index_bits) & -(uint32_t)(tied | follows_tie));
    differs |= follows_tie & (one != last_key);
    last_key = one;
    follows_tie = tied;
  }
  return (preview){i, differs};
}

// The first entry from `i` on whose digit is that of the one before it; past the count if none is.
INLINE size_t next_tie(const entry *entries, size_t i, size_t count, entry largest_index) {
  const v128_t digits = wasm_u64x2_splat(~largest_index);
  for (; i < count; i += 8) {
    unsigned ties = 0;
    UNROLL for (size_t j = 0; j < 8; j += 2) {
      const v128_t apart = wasm_v128_load(entries + i + j - 1) ^ wasm_v128_load(entries + i + j);
      ties |= wasm_i64x2_bitmask(wasm_i64x2_eq(apart & digits, wasm_i64x2_splat(0))) << j;
    }
    if (ties) return i + (size_t)__builtin_ctz(ties);
  }
  return i;
}

// Finishes entries that are in order by the fields' bits before `start`.
// NOLINTNEXTLINE(misc-no-recursion): once for each digit.
static void break_ties(const br_ordering *self, entry *entries, size_t count, const field *next,
                       int start) {
  if (start == self->bits) return;
  next = field_at(next, start);
  const int end = digit_end(self, start);
  const int index_bits = self->index_bits;
  const entry largest_index = ones(index_bits);
  for (size_t i = 1, seen = 0; (i = next_tie(entries, i, count, largest_index)) < count; i++) {
    entry *run = entries + i - 1;
    if (i > seen) {
      const preview ahead = look_ahead(run, count - i + 1, *next, index_bits);
      seen = i - 1 + ahead.length;
      // Ties are usually equal values, which are in order already.
      if (!ahead.differs && next->end == self->bits) {
        i = seen;
        continue;
      }
    }
    while (i < count && (*run ^ entries[i]) <= largest_index) i++;
    const size_t length = (size_t)(entries + i - run);
    change_digit(run, length, next, start, end, index_bits);
    sort_keys_64(run, self->spare, length);
    break_ties(self, run, length, next, end);
    run[0] |= OPENS_RUN;
    run[length - 1] |= CLOSES_RUN;
  }
}

// The entries lie from `lo` to `hi`, and have the digit that ends at `end`.
static void sort_all_digits(const br_ordering *self, entry *entries, size_t count, entry lo,
                            entry hi, int end) {
  sort_between_64(entries, self->spare, count, (int64_t)lo, (int64_t)hi);
  break_ties(self, entries, count, self->fields, end);
}

typedef struct {
  uint32_t next;  // Where its next entry goes.
  uint32_t first_cell;
  uint32_t last_cell;
} bucket;

// Turns each cell's count into its bucket's number, and returns how many buckets there are. The
// cells of a bucket differ only in their lowest `free_bits`.
static size_t join_cells(bucket *buckets, uint32_t *cells, size_t cell_count, size_t most_entries,
                         int free_bits) {
  size_t bucket_count = 0;
  bucket *last = NULL;
  for (uint32_t cell = 0, total = 0; cell < cell_count; cell++) {
    if (cells[cell] == 0) continue;
    if (!last || total + cells[cell] - last->next > most_entries ||
        (cell ^ last->first_cell) >> free_bits) {
      last = buckets + bucket_count++;
      *last = (bucket){total, cell, cell};
    }
    total += cells[cell];
    last->last_cell = cell;
    cells[cell] = bucket_count - 1;
  }
  return bucket_count;
}

// A counting sort by the top bits of a single row's entries, and then a sort of each bucket.
static void sort_by_cells(const br_ordering *self, entry *entries) {
  const int cell_bits = (int)min_size(self->bits, CELL_BITS);
  const int shift = digit_end(self, 0) - cell_bits + self->index_bits;
  const size_t cell_count = (size_t)1 << cell_bits;
  uint32_t *cells = NEW_ZEROED(self->arena, uint32_t, cell_count);
  entry tops[PADDED_BLOCK];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    const size_t count = make_block(tops, self, first, 0);
#pragma clang loop unroll_count(4)
    for (size_t i = 0; i < count; i++) cells[tops[i] >> shift]++;
  }

  // Where the cells are the whole number, a bucket for each leaves nothing to sort.
  const bool counted = cell_bits == self->bits;
  const int shared = (int)min_size(self->bits - digit_end(self, 0), MAX_SHARED_BITS);
  const size_t most_entries = counted ? 0 : max_size(BUCKET_ENTRIES, self->count / MAX_BUCKETS + 1);
  bucket *buckets =
      NEW_ARRAY(self->arena, bucket, counted ? cell_count : 2 * MAX_BUCKETS + (2U << shared));
  const size_t bucket_count =
      join_cells(buckets, cells, cell_count, most_entries, cell_bits - shared);
  entry later_bits[PADDED_BLOCK];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    const size_t count = make_block(tops, self, first, 0);
    if (shared > 0) make_block(later_bits, self, first, shared);
    const entry *block = shared > 0 ? later_bits : tops;
#pragma clang loop unroll_count(4)
    for (size_t i = 0; i < count; i++) entries[buckets[cells[tops[i] >> shift]].next++] = block[i];
  }
  if (counted) return;

  const entry in_cell = ones(shift + shared);
  for (size_t b = 0, start = 0; b < bucket_count; start = buckets[b++].next) {
    const entry lo = (entry)buckets[b].first_cell << (shift + shared) & ones(shift + cell_bits);
    const entry more_cells = buckets[b].last_cell - buckets[b].first_cell;
    sort_all_digits(self, entries + start, buckets[b].next - start, lo,
                    lo + (more_cells << (shift + shared)) + in_cell, digit_end(self, shared));
    entries[start] |= OPENS_RUN;
  }
}

entry *sorted_entries(br_ordering *self) {
  const size_t count = self->kept ? count_bits(self->kept, 0, self->count) : self->count;
  const size_t width = self->kept ? count : self->width;
  // The last block is written whole before a mask shortens it.
  entry *entries = NEW_ARRAY(self->arena, entry, self->kept ? count + BLOCK : count);
  self->spare = NEW_ARRAY(self->arena, entry, min_size(width, CACHED_KEYS));
  const bool repays_cells =
      count > (self->bits <= CELL_BITS ? 32U + (1U << self->bits) / 4 : 4 * CACHED_KEYS);
  if (width == count && repays_cells && !self->in_order) {
    sort_by_cells(self, entries);
  } else {
    entry *next = entries;
    for (size_t first = 0; first < self->count; first += BLOCK) {
      next += make_block(next, self, first, 0);
    }
    const entry largest = ones(digit_end(self, 0) + self->index_bits);
    for (size_t start = 0; start < count; start += width) {
      sort_all_digits(self, entries + start, width, 0, largest, digit_end(self, 0));
    }
  }
  self->count = count;
  self->width = width;
  return entries;
}
