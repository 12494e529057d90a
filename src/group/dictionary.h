// Dictionary encoding: each distinct key gets a small integer, its code, in order of first
// appearance.
#ifndef DICTIONARY_H
#define DICTIONARY_H

#include "core/arena.h"
#include "core/lanes.h"

// The first two codes are for rows without a key: masked rows, and those whose key is null or NaN.
enum { MASKED_CODE, MISSING_CODE, FIRST_CODE };

// While the keys span a short range, a direct-address table: a key's low bits are its slot.
// Otherwise a hash table with linear probing.
typedef struct {
  br_arena *arena;
  void *slots;
  int bits;  // There are 2^bits slots.
  bool hashed;
  uint32_t seed;     // Random, so that no input can be made to collide.
  size_t rows;       // How many keys it expects to see, or fewer if that is a great many.
  size_t max_range;  // Keys that span more are hashed.
  uint32_t next_code;
  int64_t lowest;
  int64_t highest;
} dictionary;

DECLARE_KEYED(dictionary, new_dictionary, br_arena *arena, double rows, uint32_t seed);

// Writes the codes of up to BLOCK keys. A key whose bit in `valid` (or null) is clear is not
// entered, and its code is of no use. It fails rather than hold MAX_GROUPS keys.
DECLARE_KEYED(void, encode_keys, dictionary *self, uint32_t *codes, const key *keys,
              const uint8_t *valid, size_t count);

// The same for values of a type, of which those that are not `valid` get MISSING_CODE, as NaN
// does.
DECLARE_KEYED(void, encode_values, dictionary *self, uint32_t *codes, const void *values,
              const uint8_t *valid, size_t count, dtype type);

// Counts up to BLOCK keys, and overwrites them. A table that is used for this has each key's count
// in place of its code, so that a row meets one cache line.
DECLARE_KEYED(void, count_keys, dictionary *self, key *keys, size_t count);

// New arrays of the distinct keys and their codes, in the order of the slots.
typedef struct {
  void *keys;
  uint32_t *codes;
} entry_list;
DECLARE_KEYED(entry_list, list_entries, const dictionary *self);

INLINE size_t key_count(const dictionary *self) { return self->next_code - FIRST_CODE; }

#endif
