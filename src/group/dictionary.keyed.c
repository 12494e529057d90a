// Dictionary encoding of integer keys, by direct addressing or by hashing with linear probing.
#include "group/dictionary.h"

#include "core/key.h"

enum {
  // A range this short is worth a slot for each key in it, however few of them occur.
  SHORT_RANGE = 1 << 17,
  SLOTS_PER_KEY_IN_RANGE = 16,
  // A collision costs more than a slot in cache, so smaller tables are kept at most an eighth full,
  // and larger ones half.
  QUARTER_FULL_BITS = 19,
  FIRST_BITS = 4,
  // Even in a table that is half full, few keys lie further from their first slot.
  SPECULATIVE_PROBES = 4,
};

typedef struct __attribute__((packed, aligned(4))) {
  key value;
  uint32_t code;  // 0 in an empty slot.
} slot;

INLINE uint32_t hash_slot(key value, uint32_t seed, int bits) {
  unsigned_key hash = ((unsigned_key)value ^ seed) * (unsigned_key)0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> KEY_BITS / 2) * (unsigned_key)0xd6e8feb86659fd93;
  return (uint32_t)(hash >> (KEY_BITS - bits));
}

// The slot that holds the key, or the empty one where it belongs. If the table is not hashed,
// another key may be in the way.
static __attribute__((noinline)) slot *find_slot(const dictionary *self, key value) {
  slot *slots = self->slots;
  const uint32_t last = (1U << self->bits) - 1;
  if (!self->hashed) return slots + (value & last);
  uint32_t index = hash_slot(value, self->seed, self->bits);
  while (slots[index].code && slots[index].value != value) index = (index + 1) & last;
  return slots + index;
}

INLINE int bits_to_hold(uint64_t count) { return 64 - __builtin_clzll(count | 1); }

INLINE size_t max_keys(int bits) {
  // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): bits is positive.
  return (size_t)1 << bits >> (bits < QUARTER_FULL_BITS ? 3 : bits == QUARTER_FULL_BITS ? 2 : 1);
}

static void rebuild(dictionary *self) {
  const slot *old = self->slots;
  const slot *end = old + ((size_t)1 << self->bits);
  const uint64_t span = (uint64_t)self->highest - (uint64_t)self->lowest;
  const size_t count = key_count(self);
  self->hashed = span >= self->max_range || span >= (uint64_t)SLOTS_PER_KEY_IN_RANGE * count +
                                                        min_size(4 * self->rows, SHORT_RANGE);
  self->bits = bits_to_hold(self->hashed ? min_size(self->rows, BLOCK) * 4 : span);
  while (self->hashed && max_keys(self->bits) <= count) self->bits++;
  self->slots = NEW_ZEROED(self->arena, slot, ldexp(1, self->bits));
  for (; old < end; old++) {
    if (old->code) *find_slot(self, old->value) = *old;
  }
}

dictionary KEYED(new_dictionary)(br_arena *arena, double rows, uint32_t seed) {
  return (dictionary){
      .arena = arena,
      .slots = NEW_ZEROED(arena, slot, 1 << FIRST_BITS),
      .bits = FIRST_BITS,
      .seed = seed,
      .rows = max_size((size_t)(rows < SHORT_RANGE ? rows : SHORT_RANGE), 1 << FIRST_BITS),
      .max_range = 2 * MAX_GROUPS,
      .next_code = FIRST_CODE,
      .lowest = KEY_MAX,
      .highest = KEY_MIN};
}

// The key's slot. If it is new, the caller must make its code other than 0.
static slot *find_or_insert(dictionary *self, key value) {
  slot *found = find_slot(self, value);
  if (found->code && found->value == value) return found;
  if (key_count(self) + 1 == MAX_GROUPS) br_fail(FAULT_TOO_MANY_GROUPS, ROLE_VALUES, 0);
  self->lowest = value < self->lowest ? value : self->lowest;
  self->highest = value > self->highest ? value : self->highest;
  if (self->hashed ? key_count(self) >= max_keys(self->bits) : found->code) {
    rebuild(self);
    found = find_slot(self, value);
  }
  found->value = value;
  self->next_code++;
  return found;
}

// Writes 0 for a key that is not in its first slot. With no branch, the cache misses overlap.
INLINE void probe_once(const dictionary *self, uint32_t *codes, const key *keys, size_t count,
                       bool hashed) {
  const slot *slots = self->slots;
  const int bits = self->bits;
  const uint32_t seed = self->seed;
  for (const key *end = keys + count; keys < end; keys += 4, codes += 4) {
    UNROLL for (size_t j = 0; j < 4; j++) {
      const key value = keys[j];
      const slot found = slots[hashed ? hash_slot(value, seed, bits) : value & ((1U << bits) - 1)];
      codes[j] = found.value == value ? found.code : 0;
    }
  }
}

void KEYED(encode_keys)(dictionary *self, uint32_t *codes, const key *keys, const uint8_t *valid,
                        size_t count) {
  self->hashed ? probe_once(self, codes, keys, count, true)
               : probe_once(self, codes, keys, count, false);
  for (size_t i = 0; i < count; i += 16) {
    v128_t unknown[4];
    UNROLL for (size_t j = 0; j < 4; j++) {
      unknown[j] = wasm_i32x4_eq(wasm_v128_load(codes + i + 4 * j), wasm_i32x4_const_splat(0));
    }
    unsigned missed =
        wasm_i8x16_bitmask(mask_bytes(unknown[0], unknown[1], unknown[2], unknown[3]));
    if (valid) missed &= valid[i / 8] | valid[i / 8 + 1] << 8;
    for (size_t row; missed && (row = i + __builtin_ctz(missed)) < count; missed &= missed - 1) {
      slot *found = find_or_insert(self, keys[row]);
      if (!found->code) found->code = self->next_code - 1;
      codes[row] = found->code;
    }
  }
}

void KEYED(encode_values)(dictionary *self, uint32_t *codes, const void *values,
                          const uint8_t *valid, size_t count, dtype type) {
  key keys[PADDED_BLOCK];
  uint8_t present[BLOCK / 8 + 16];
  if (KEYED(to_keys)(keys, values, count, type) > 0) {
    number_bits(present, values, count, type);
    if (valid) and_bits(present, 0, valid, 0, count);
    valid = present;
  }
  KEYED(encode_keys)(self, codes, keys, valid, count);
  if (valid) fill_where_clear(codes, valid, 0, count, MISSING_CODE);
}

// Adds 1 in each key's slot before checking whose slot it is, which keeps many cache misses in
// flight. Then takes back the wrong ones, moves their keys and next slots to the front, and
// returns how many they are.
static size_t count_speculatively(const dictionary *self, key *keys, uint32_t *indices,
                                  size_t count) {
  slot *slots = self->slots;
  const uint32_t last = (1U << self->bits) - 1;
  // Empty slots hold the key 0 too, but none lies between a key's first slot and its own.
  const slot zero = *find_slot(self, 0);
  const v128_t lacks_zero = KEYS(splat)(zero.code && zero.value == 0 ? 0 : -1);
  key stored[BLOCK];
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < count; i++) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): every key has a slot.
    slot *found = slots + indices[i];
    stored[i] = found->value;
    found->code++;
  }
  size_t left = 0;
  for (size_t start = 0; start < count; start += 64) {
    uint64_t right = 0;
#pragma clang loop unroll_count(2)
    for (size_t j = 0; j < 64; j += LANES) {
      const v128_t own = wasm_v128_load(keys + start + j);
      const v128_t same = KEYS(eq)(own, wasm_v128_load(stored + start + j));
      const v128_t maybe_empty = KEYS(eq)(own, KEYS(splat)(0)) & lacks_zero;
      right |= (uint64_t)KEYS(bitmask)(wasm_v128_andnot(same, maybe_empty)) << j;
    }
    size_t row;
    for (uint64_t wrong = ~right; wrong && (row = start + __builtin_ctzll(wrong)) < count;
         wrong &= wrong - 1) {
      slots[indices[row]].code--;
      indices[left] = (indices[row] + 1) & last;
      keys[left++] = keys[row];
    }
  }
  return left;
}

void KEYED(count_keys)(dictionary *self, key *keys, size_t count) {
  const int bits = self->bits;
  const uint32_t seed = self->seed;
  // Whole vectors, so that the loops need no tail.
  const size_t padded = (count + 3) & ~(size_t)3;
  uint32_t indices[BLOCK];
  if (self->hashed) {
#pragma clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(1)
    for (size_t i = 0; i < padded; i++) indices[i] = hash_slot(keys[i], seed, bits);
  } else {
#pragma clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(1)
    for (size_t i = 0; i < padded; i++) indices[i] = keys[i] & ((1U << bits) - 1);
  }
  for (int tries = self->hashed ? SPECULATIVE_PROBES : 1; tries > 0 && count > 0; tries--) {
    count = count_speculatively(self, keys, indices, count);
  }
  for (size_t i = 0; i < count; i++) find_or_insert(self, keys[i])->code++;
}

__attribute__((noinline)) entry_list KEYED(list_entries)(const dictionary *self) {
  key *keys = NEW_ARRAY(self->arena, key, key_count(self));
  uint32_t *codes = NEW_ARRAY(self->arena, uint32_t, key_count(self));
  const slot *slots = self->slots;
  // An empty slot is written too, and then overwritten, which spares a branch.
  for (size_t i = 0, listed = 0; i < (size_t)1 << self->bits; i++) {
    keys[listed] = slots[i].value;
    codes[listed] = slots[i].code;
    listed += slots[i].code != 0;
  }
  return (entry_list){keys, codes};
}
