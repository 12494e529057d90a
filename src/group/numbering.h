// Numbers distinct keys in order of first appearance.
#ifndef NUMBERING_H
#define NUMBERING_H

#include "core/arena.h"
#include "core/lanes.h"

// The numbers below the first key's are for rows that have no key.
enum { ABSENT_NUMBER, MISSING_NUMBER, FIRST_NUMBER };

// A hash table. While the keys span a short range, their low bits are the hash, and none collide.
typedef struct {
  br_arena *arena;
  void *slots;
  int bits;  // There are 2^bits slots.
  bool scrambled;
  uint32_t seed;
  size_t rows;  // How many keys it expects to see, or fewer if that is a great many.
  uint32_t next_number;
  int64_t lowest;
  int64_t highest;
} numbering;

DECLARE_KEYED(numbering, new_numbering, br_arena *arena, double rows, uint32_t seed);

// Writes the numbers of up to BLOCK keys. A key whose bit in `valid` (or null) is clear is not
// entered, and its number is of no use.
DECLARE_KEYED(void, assign_numbers, numbering *self, uint32_t *numbers, const key *keys,
              const uint8_t *valid, size_t count);

// The same for values of a type, of which those that are not `valid` get MISSING_NUMBER, as NaN
// does.
DECLARE_KEYED(void, number_values, numbering *self, uint32_t *numbers, const void *values,
              const uint8_t *valid, size_t count, dtype type);

// Counts up to BLOCK keys, and overwrites them. A table that is used for this has each key's count
// in place of its number, so that a row meets one cache line.
DECLARE_KEYED(void, count_keys, numbering *self, key *keys, size_t count);

// New arrays of the distinct keys and their numbers, in the order of the slots.
typedef struct {
  void *keys;
  uint32_t *numbers;
} entry_list;
DECLARE_KEYED(entry_list, list_entries, const numbering *self);

INLINE size_t key_count(const numbering *self) { return self->next_number - FIRST_NUMBER; }

#endif
