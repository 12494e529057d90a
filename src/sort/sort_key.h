// Normalised sort keys: the columns of a row, joined into one long unsigned number that sorts as
// the row does. Each column is first cut down to the bits in which its keys differ.
//
// A packed key is 64 bits: one digit of that number, above the row's index. The index makes any
// sort of packed keys stable.
#ifndef SORT_KEY_H
#define SORT_KEY_H

#include "core/lanes.h"
#include "sort/sort.h"
#include "sort/whole_rows.h"

typedef uint64_t packed_key;

// The two bits above the digit mark the ends of a run whose digit is not that of its neighbours.
#define OPENS_RUN ((packed_key)1 << 63)
#define CLOSES_RUN ((packed_key)1 << 62)
enum { PACKED_BITS = 62 };

// A column's part of the sort key is ((key ^ flip) - least) >> dropped.
typedef struct {
  const void *keys;
  dtype type;
  int dropped;
  int64_t flip;
  int64_t least;
  int end;  // The bits of this column and all before it.
} key_column;

struct br_ordering {
  br_arena *arena;
  size_t count;
  size_t width;
  int index_bits;
  int bits;             // Of all columns.
  const uint8_t *kept;  // Bits, or null for all.
  size_t kept_count;
  void *keys;        // Those of the latest column, if they may be overwritten,
  int32_t *missing;  // and 1 for each of its missing values, or null.
  bool in_order;     // Whether the elements are known to be so already.
  // Working memory, from sort_packed. The first has eight bytes for each row that is kept.
  packed_key *packed;
  packed_key *spare;
  br_array result;
  size_t column_count;
  key_column columns[];
};

// Where the digit that starts at this bit of the sort key ends.
INLINE int digit_end(const br_ordering *self, int start) {
  return (int)min_size(start + PACKED_BITS - self->index_bits, self->bits);
}

INLINE packed_key ones(int bits) { return ((packed_key)1 << bits) - 1; }

INLINE int64_t key_of(const key_column *of, uint32_t index) {
  return key_size(of->type) == 8 ? ((const int64_t *)of->keys)[index]
                                 : ((const int32_t *)of->keys)[index];
}

INLINE uint32_t index_of(packed_key one, int index_bits) {
  return (uint32_t)one & ((1U << index_bits) - 1);
}

// Whether two neighbours among the sorted packed keys are equal in every column.
INLINE bool are_tied(packed_key first, packed_key second, int index_bits) {
  const packed_key digits = (first ^ second) & (CLOSES_RUN - 1);
  return (digits | (first & CLOSES_RUN) | (second & OPENS_RUN)) >> index_bits == 0;
}

// ---- sort_key.c

// Borrows the keys.
void add_column(br_ordering *self, const void *keys, dtype type, bool descending);
// Writes packed keys with the digit from bit `start` for up to BLOCK elements from `first`, and
// returns how many of them the mask keeps.
size_t pack_block(packed_key *packed, const br_ordering *self, size_t first, int start);
// Gives the packed keys the digit from bit `start` to `end`, which begins in the column `next`.
void change_digit(packed_key *packed, size_t count, const key_column *next, int start, int end,
                  int index_bits);

// ---- ties.c

// Finishes packed keys that are in order by the sort key's bits before `start`. That bit is in the
// column `next` or a later one.
void break_ties(const br_ordering *self, packed_key *packed, size_t count, const key_column *next,
                int start);

// ---- packed_sort.c

// Takes the next packed keys in order, after `done` others, and may overwrite them. They are of one
// row of a tensor, and none is tied with a packed key of another call.
typedef void packed_visitor(void *context, packed_key *sorted, size_t count, size_t done);
void sort_packed(br_ordering *self, packed_visitor *visit, void *context);
// The same, but without a sample sort to part a long row first.
void sort_packed_whole(br_ordering *self, packed_visitor *visit, void *context);

// ---- sort_key.keyed.c

// Sets in each packed key the column's number, for the elements from `first` on, shifted right and
// then left, and cut to the bits `within`. It rounds the count up to a multiple of four.
DECLARE_KEYED(void, pack_column, packed_key *packed, const key_column *from, size_t first,
              size_t count, int right, int left, packed_key within);
// Flags each key that is null or NaN, and makes it equal to one that is not.
DECLARE_KEYED(void, flag_missing, int32_t *flags, key *keys, const uint8_t *valid, size_t count,
              bool floating);

#endif
