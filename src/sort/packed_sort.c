// Most-significant-digit sort of normalised keys: packed keys are sorted by their first digit, and
// each run of ties again by the next. A long row is first split into buckets by a counting sort.
#include "core/arena.h"
#include "sort/sort_key.h"

enum {
  // The top bits that the counting sort counts: all of an 8- or 16-bit type, with its missing flag.
  PREFIX_BITS = 17,
  // Neighbouring prefixes are joined into buckets of about this many keys, which sort in cache,
  BUCKET_KEYS = 16384,
  // unless that makes more buckets than the cache can fill at once.
  MAX_BUCKETS = 2048,
  // The keys of a bucket share these top bits, which leaves their digit room for as many more:
  // about what a float64 wastes on its exponent.
  MAX_SHARED_BITS = 10,
  // Tied rows whose keys are read together: more than the cache can fetch at once.
  LOOK_AHEAD = 128,
};

// Where the digit that starts at this bit of the sort key ends.
INLINE int digit_end(const br_ordering *self, int start) {
  return (int)min_size(start + PACKED_BITS - self->index_bits, self->bits);
}

// How a column's number is shifted into the packed key of a digit that ends at `end`.
INLINE int right_shift(const key_column *of, int end) {
  return of->dropped + (of->end > end ? of->end - end : 0);
}

INLINE int left_shift(const key_column *of, int end, int index_bits) {
  return index_bits + (end > of->end ? end - of->end : 0);
}

INLINE packed_key ones(int bits) { return ((packed_key)1 << bits) - 1; }

// The column that has this bit.
INLINE const key_column *column_at(const key_column *next, int bit) {
  while (next->end <= bit) next++;
  return next;
}

// Writes packed keys with the digit from `start` for up to BLOCK elements, and returns how many of
// them the mask keeps.
static size_t make_block(packed_key *packed, const br_ordering *self, size_t first, int start) {
  const size_t count = min_size(BLOCK, self->count - first);
  v128_t indices = wasm_i64x2_make((int64_t)first, (int64_t)first + 1);
  for (size_t i = 0; i < count; i += 2) {
    wasm_v128_store(packed + i, indices);
    indices = wasm_i64x2_add(indices, wasm_i64x2_splat(2));
  }
  const int end = digit_end(self, start);
  const key_column *next = start < end ? column_at(self->columns, start) : NULL;
  for (int done = start; done < end; done = next++->end) {
    BY_KEYS(next->type, pack_column, packed, next, first, count, right_shift(next, end),
            left_shift(next, end, self->index_bits), ones(end - start + self->index_bits));
  }
  if (!self->kept) return count;
  compact(packed, self->kept + first / 8, count, sizeof(packed_key));
  return count_bits(self->kept, first, count);
}

INLINE int64_t key_of(const key_column *of, uint32_t index) {
  return key_size(of->type) == 8 ? ((const int64_t *)of->keys)[index]
                                 : ((const int32_t *)of->keys)[index];
}

// Gives the packed keys the digit from `start` to `end`, which begins in the column `next`.
static void change_digit(packed_key *packed, size_t count, const key_column *next, int start,
                         int end, int index_bits) {
  const packed_key all = ones(end - start + index_bits);
  packed_key old_bits = ones(index_bits);
  for (int done = start; done < end; done = next++->end, old_bits = all) {
    const key_column of = *next;
    const int right = right_shift(next, end);
    const int left = left_shift(next, end, index_bits);
#pragma clang loop vectorize(disable)
    for (size_t i = 0; i < count; i++) {
      const int64_t one = key_of(&of, index_of(packed[i], index_bits));
      const uint64_t number = (uint64_t)(one ^ of.flip) - (uint64_t)of.least;
      packed[i] = (packed[i] & old_bits) | (number >> right << left & all);
    }
  }
}

typedef struct {
  size_t length;
  bool differs;  // Whether any two tied rows have different keys.
} preview;

// Reads the keys of the next few tied packed keys. No branch waits for a key, so the cache misses
// overlap, as they would not from one short run to the next.
static preview look_ahead(const packed_key *packed, size_t count, key_column of, int index_bits) {
  const packed_key largest_index = ones(index_bits);
  int64_t last_key = 0;
  bool follows_tie = false;
  bool differs = false;
  size_t i = 0;
  for (; i < count && (i < LOOK_AHEAD || (follows_tie && !differs)); i++) {
    const bool tied = (packed[i] ^ packed[i + 1]) <= largest_index;
    const int64_t one =
        key_of(&of, index_of(packed[i], index_bits) & -(uint32_t)(tied | follows_tie));
    differs |= follows_tie & (one != last_key);
    last_key = one;
    follows_tie = tied;
  }
  return (preview){i, differs};
}

// The first packed key from `i` on whose digit is that of the one before it; past the count if none
// is.
INLINE size_t next_tie(const packed_key *packed, size_t i, size_t count, packed_key largest_index) {
  const v128_t digits = wasm_u64x2_splat(~largest_index);
  for (; i < count; i += 8) {
    unsigned ties = 0;
    UNROLL for (size_t j = 0; j < 8; j += 2) {
      const v128_t apart = wasm_v128_load(packed + i + j - 1) ^ wasm_v128_load(packed + i + j);
      ties |= wasm_i64x2_bitmask(wasm_i64x2_eq(apart & digits, wasm_i64x2_splat(0))) << j;
    }
    if (ties) return i + (size_t)__builtin_ctz(ties);
  }
  return i;
}

// Finishes packed keys that are in order by the sort key's bits before `start`.
// NOLINTNEXTLINE(misc-no-recursion): once for each digit.
static void break_ties(const br_ordering *self, packed_key *packed, size_t count,
                       const key_column *next, int start) {
  if (start == self->bits) return;
  next = column_at(next, start);
  const int end = digit_end(self, start);
  const int index_bits = self->index_bits;
  const packed_key largest_index = ones(index_bits);
  for (size_t i = 1, seen = 0; (i = next_tie(packed, i, count, largest_index)) < count; i++) {
    packed_key *run = packed + i - 1;
    if (i > seen) {
      const preview ahead = look_ahead(run, count - i + 1, *next, index_bits);
      seen = i - 1 + ahead.length;
      // Ties are usually equal values, which are in order already.
      if (!ahead.differs && next->end == self->bits) {
        i = seen;
        continue;
      }
    }
    while (i < count && (*run ^ packed[i]) <= largest_index) i++;
    const size_t length = (size_t)(packed + i - run);
    change_digit(run, length, next, start, end, index_bits);
    sort_keys_64(run, self->spare, length);
    break_ties(self, run, length, next, end);
    run[0] |= OPENS_RUN;
    run[length - 1] |= CLOSES_RUN;
  }
}

// The packed keys lie from `lo` to `hi`, and have the digit that ends at `end`.
static void sort_all_digits(const br_ordering *self, packed_key *packed, size_t count,
                            packed_key lo, packed_key hi, int end) {
  sort_between_64(packed, self->spare, count, (int64_t)lo, (int64_t)hi);
  break_ties(self, packed, count, self->columns, end);
}

typedef struct {
  uint32_t next;  // Where its next key goes.
  uint32_t first_prefix;
  uint32_t last_prefix;
} bucket;

// Turns each prefix's count into its bucket's number, and returns how many buckets there are. The
// prefixes of a bucket differ only in their lowest `free_bits`.
static size_t join_prefixes(bucket *buckets, uint32_t *prefixes, size_t prefix_count,
                            size_t max_keys, int free_bits) {
  size_t bucket_count = 0;
  bucket *last = NULL;
  for (uint32_t prefix = 0, total = 0; prefix < prefix_count; prefix++) {
    if (prefixes[prefix] == 0) continue;
    if (!last || total + prefixes[prefix] - last->next > max_keys ||
        (prefix ^ last->first_prefix) >> free_bits) {
      last = buckets + bucket_count++;
      *last = (bucket){total, prefix, prefix};
    }
    total += prefixes[prefix];
    last->last_prefix = prefix;
    prefixes[prefix] = bucket_count - 1;
  }
  return bucket_count;
}

// A counting sort by the top bits of a single row's packed keys, and then a sort of each bucket.
static void sort_by_prefixes(const br_ordering *self, packed_key *packed) {
  const int prefix_bits = (int)min_size(self->bits, PREFIX_BITS);
  const int shift = digit_end(self, 0) - prefix_bits + self->index_bits;
  const size_t prefix_count = (size_t)1 << prefix_bits;
  uint32_t *prefixes = NEW_ZEROED(self->arena, uint32_t, prefix_count);
  packed_key tops[PADDED_BLOCK];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    const size_t count = make_block(tops, self, first, 0);
#pragma clang loop unroll_count(4)
    for (size_t i = 0; i < count; i++) prefixes[tops[i] >> shift]++;
  }

  // Where the prefixes are the whole number, a bucket for each leaves nothing to sort.
  const bool counted = prefix_bits == self->bits;
  const int shared = (int)min_size(self->bits - digit_end(self, 0), MAX_SHARED_BITS);
  const size_t max_keys = counted ? 0 : max_size(BUCKET_KEYS, self->count / MAX_BUCKETS + 1);
  bucket *buckets =
      NEW_ARRAY(self->arena, bucket, counted ? prefix_count : 2 * MAX_BUCKETS + (2U << shared));
  const size_t bucket_count =
      join_prefixes(buckets, prefixes, prefix_count, max_keys, prefix_bits - shared);
  packed_key later_bits[PADDED_BLOCK];
  for (size_t first = 0; first < self->count; first += BLOCK) {
    const size_t count = make_block(tops, self, first, 0);
    if (shared > 0) make_block(later_bits, self, first, shared);
    const packed_key *block = shared > 0 ? later_bits : tops;
#pragma clang loop unroll_count(4)
    for (size_t i = 0; i < count; i++)
      packed[buckets[prefixes[tops[i] >> shift]].next++] = block[i];
  }
  if (counted) return;

  const packed_key in_prefix = ones(shift + shared);
  for (size_t b = 0, start = 0; b < bucket_count; start = buckets[b++].next) {
    const packed_key lo =
        (packed_key)buckets[b].first_prefix << (shift + shared) & ones(shift + prefix_bits);
    const packed_key more_prefixes = buckets[b].last_prefix - buckets[b].first_prefix;
    sort_all_digits(self, packed + start, buckets[b].next - start, lo,
                    lo + (more_prefixes << (shift + shared)) + in_prefix, digit_end(self, shared));
    packed[start] |= OPENS_RUN;
  }
}

packed_key *sort_packed(br_ordering *self) {
  const size_t count = self->kept ? count_bits(self->kept, 0, self->count) : self->count;
  const size_t width = self->kept ? count : self->width;
  // The last block is written whole before a mask shortens it.
  packed_key *packed = NEW_ARRAY(self->arena, packed_key, self->kept ? count + BLOCK : count);
  self->spare = NEW_ARRAY(self->arena, packed_key, min_size(width, CACHED_KEYS));
  const bool repays_prefixes =
      count > (self->bits <= PREFIX_BITS ? 32U + (1U << self->bits) / 4 : 4 * CACHED_KEYS);
  if (width == count && repays_prefixes && !self->in_order) {
    sort_by_prefixes(self, packed);
  } else {
    packed_key *next = packed;
    for (size_t first = 0; first < self->count; first += BLOCK) {
      next += make_block(next, self, first, 0);
    }
    const packed_key largest = ones(digit_end(self, 0) + self->index_bits);
    for (size_t start = 0; start < count; start += width) {
      sort_all_digits(self, packed + start, width, 0, largest, digit_end(self, 0));
    }
  }
  self->count = count;
  self->width = width;
  return packed;
}
