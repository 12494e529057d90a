// Stable orders, by way of the sort of keys.
//
// Each column is cut down to the bits in which its keys differ, and these fields are joined into
// one long number for each element. An entry is a digit of that number above the element's index,
// so sorting entries is stable. Runs with equal digits are sorted again by the next digit.
#ifndef ORDERING_H
#define ORDERING_H

#include "core/lanes.h"
#include "sort/sort.h"

typedef uint64_t entry;

// The two bits above the digit mark the ends of a run whose digit is not that of its neighbours.
#define OPENS_RUN ((entry)1 << 63)
#define CLOSES_RUN ((entry)1 << 62)
enum { ENTRY_BITS = 62 };

// Its number is ((key ^ flip) - least) >> dropped.
typedef struct {
  const void *keys;
  dtype type;
  int dropped;
  int64_t flip;
  int64_t least;
  int end;  // The bits of this field and all before it.
} field;

struct br_ordering {
  br_arena *arena;
  size_t count;
  size_t width;
  int index_bits;
  int bits;                // Of all fields.
  const uint8_t *kept;     // Bits, or null for all.
  void *keys;              // Those of the latest column,
  const int32_t *missing;  // and 1 for each of its missing values, or null.
  bool in_order;           // Whether the elements are known to be so already.
  entry *spare;
  br_array result;
  size_t field_count;
  field fields[];
};

// The entries of each row in order. Under a mask, the count and the width become those kept.
entry *sorted_entries(br_ordering *self);

INLINE uint32_t index_of(entry one, int index_bits) {
  return (uint32_t)one & ((1U << index_bits) - 1);
}

// Whether two neighbours among the sorted entries are equal in every column.
INLINE bool are_tied(entry first, entry second, int index_bits) {
  const entry digits = (first ^ second) & (CLOSES_RUN - 1);
  return (digits | (first & CLOSES_RUN) | (second & OPENS_RUN)) >> index_bits == 0;
}

// Writes each row's order. With `order` null, it takes the place of the entries.
uint32_t *write_order(br_ordering *self, uint32_t *order);

// ---- fields.keyed.c

// Sets in each entry the field's number, for the elements from `first` on, shifted right and then
// left, and cut to the bits `within`. It rounds the count up to a multiple of four.
DECLARE_KEYED(void, pack_field, entry *entries, const field *from, size_t first, size_t count,
              int right, int left, entry within);
// Flags each key that is null or NaN, and makes it equal to one that is not.
DECLARE_KEYED(void, flag_missing, int32_t *flags, key *keys, const uint8_t *valid, size_t count,
              bool floating);

#endif
