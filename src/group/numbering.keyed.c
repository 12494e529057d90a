#include "group/numbering.h"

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
  BLIND_PROBES = 4,
};

typedef struct __attribute__((packed, aligned(4))) {
  key name;
  uint32_t number;  // 0 in an empty slot.
} slot;

INLINE uint32_t scrambled_place(key name, uint32_t seed, int bits) {
  unsigned_key hash = ((unsigned_key)name ^ seed) * (unsigned_key)0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> KEY_BITS / 2) * (unsigned_key)0xd6e8feb86659fd93;
  return (uint32_t)(hash >> (KEY_BITS - bits));
}

// The slot that holds the key, or the empty one where it belongs. If the table is not scrambled,
// another key may be in the way.
static __attribute__((noinline)) slot *find_slot(const numbering *self, key name) {
  slot *slots = self->slots;
  const uint32_t last = (1U << self->bits) - 1;
  if (!self->scrambled) return slots + (name & last);
  uint32_t place = scrambled_place(name, self->seed, self->bits);
  while (slots[place].number && slots[place].name != name) place = (place + 1) & last;
  return slots + place;
}

INLINE int bits_to_pass(uint64_t count) { return 64 - __builtin_clzll(count | 1); }

INLINE size_t most_keys(int bits) {
  // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): bits is positive.
  return (size_t)1 << bits >> (bits < QUARTER_FULL_BITS ? 3 : bits == QUARTER_FULL_BITS ? 2 : 1);
}

static void rebuild(numbering *self) {
  const entry_list old = KEYED(list_entries)(self);
  const uint64_t span = (uint64_t)self->highest - (uint64_t)self->lowest;
  const size_t count = key_count(self);
  self->scrambled =
      span >= (uint64_t)SLOTS_PER_KEY_IN_RANGE * count + min_size(4 * self->rows, SHORT_RANGE);
  self->bits = bits_to_pass(self->scrambled ? min_size(self->rows, BLOCK) * 4 : span);
  while (self->scrambled && most_keys(self->bits) <= count) self->bits++;
  self->slots = NEW_ZEROED(self->arena, slot, ldexp(1, self->bits));
  for (size_t i = 0; i < count; i++) {
    const key name = ((key *)old.keys)[i];
    *find_slot(self, name) = (slot){name, old.numbers[i]};
  }
}

numbering KEYED(new_numbering)(br_arena *arena, double rows, uint32_t seed) {
  return (numbering){
      .arena = arena,
      .slots = NEW_ZEROED(arena, slot, 1 << FIRST_BITS),
      .bits = FIRST_BITS,
      .seed = seed,
      .rows = max_size((size_t)(rows < SHORT_RANGE ? rows : SHORT_RANGE), 1 << FIRST_BITS),
      .next_number = FIRST_NUMBER,
      .lowest = KEY_MAX,
      .highest = KEY_MIN};
}

// The key's slot. If it is new, the caller must make its number other than 0.
static slot *claim_slot(numbering *self, key name) {
  slot *found = find_slot(self, name);
  if (found->number && found->name == name) return found;
  self->lowest = name < self->lowest ? name : self->lowest;
  self->highest = name > self->highest ? name : self->highest;
  if (self->scrambled ? key_count(self) >= most_keys(self->bits) : found->number) {
    rebuild(self);
    found = find_slot(self, name);
  }
  found->name = name;
  self->next_number++;
  return found;
}

// Writes 0 for a key that is not in its first slot. With no branch, the cache misses overlap.
INLINE void look_once(const numbering *self, uint32_t *numbers, const key *keys, size_t count,
                      bool scrambled) {
  const slot *slots = self->slots;
  const int bits = self->bits;
  const uint32_t seed = self->seed;
  for (const key *end = keys + count; keys < end; keys += 4, numbers += 4) {
    UNROLL for (size_t j = 0; j < 4; j++) {
      const key name = keys[j];
      const slot found =
          slots[scrambled ? scrambled_place(name, seed, bits) : name & ((1U << bits) - 1)];
      numbers[j] = found.name == name ? found.number : 0;
    }
  }
}

void KEYED(assign_numbers)(numbering *self, uint32_t *numbers, const key *keys,
                           const uint8_t *valid, size_t count) {
  self->scrambled ? look_once(self, numbers, keys, count, true)
                  : look_once(self, numbers, keys, count, false);
  for (size_t i = 0; i < count; i += 16) {
    v128_t unknown[4];
    UNROLL for (size_t j = 0; j < 4; j++) {
      unknown[j] = wasm_i32x4_eq(wasm_v128_load(numbers + i + 4 * j), wasm_i32x4_const_splat(0));
    }
    unsigned missed =
        wasm_i8x16_bitmask(mask_bytes(unknown[0], unknown[1], unknown[2], unknown[3]));
    if (valid) missed &= valid[i / 8] | valid[i / 8 + 1] << 8;
    for (size_t row; missed && (row = i + __builtin_ctz(missed)) < count; missed &= missed - 1) {
      slot *found = claim_slot(self, keys[row]);
      if (!found->number) found->number = self->next_number - 1;
      numbers[row] = found->number;
    }
  }
}

void KEYED(number_values)(numbering *self, uint32_t *numbers, const void *values,
                          const uint8_t *valid, size_t count, dtype type) {
  key keys[PADDED_BLOCK];
  uint8_t present[BLOCK / 8 + 16];
  if (KEYED(to_keys)(keys, values, count, type) > 0) {
    number_bits(present, values, count, type);
    if (valid) and_bits(present, 0, valid, 0, count);
    valid = present;
  }
  KEYED(assign_numbers)(self, numbers, keys, valid, count);
  if (valid) fill_where_clear(numbers, valid, 0, count, MISSING_NUMBER);
}

// Adds 1 at each key's place without looking whose slot that is, which keeps many cache misses in
// flight. Then takes back the wrong ones, moves their keys and next places to the front, and
// returns how many they are.
static size_t count_blindly(const numbering *self, key *keys, uint32_t *places, size_t count) {
  slot *slots = self->slots;
  const uint32_t last = (1U << self->bits) - 1;
  // Empty slots are named 0 too, but none lies between a key's first slot and its own.
  const slot zero = *find_slot(self, 0);
  const v128_t lacks_zero = KEYS(splat)(zero.number && zero.name == 0 ? 0 : -1);
  key names[BLOCK];
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < count; i++) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): every key has a place.
    slot *found = slots + places[i];
    names[i] = found->name;
    found->number++;
  }
  size_t left = 0;
  for (size_t start = 0; start < count; start += 64) {
    uint64_t right = 0;
#pragma clang loop unroll_count(2)
    for (size_t j = 0; j < 64; j += LANES) {
      const v128_t own = wasm_v128_load(keys + start + j);
      const v128_t same = KEYS(eq)(own, wasm_v128_load(names + start + j));
      const v128_t doubtful = KEYS(eq)(own, KEYS(splat)(0)) & lacks_zero;
      right |= (uint64_t)KEYS(bitmask)(wasm_v128_andnot(same, doubtful)) << j;
    }
    size_t row;
    for (uint64_t wrong = ~right; wrong && (row = start + __builtin_ctzll(wrong)) < count;
         wrong &= wrong - 1) {
      slots[places[row]].number--;
      places[left] = (places[row] + 1) & last;
      keys[left++] = keys[row];
    }
  }
  return left;
}

void KEYED(count_keys)(numbering *self, key *keys, size_t count) {
  const int bits = self->bits;
  const uint32_t seed = self->seed;
  // Whole vectors, so that the loops need no tail.
  const size_t padded = (count + 3) & ~(size_t)3;
  uint32_t places[BLOCK];
  if (self->scrambled) {
#pragma clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(1)
    for (size_t i = 0; i < padded; i++) places[i] = scrambled_place(keys[i], seed, bits);
  } else {
#pragma clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(1)
    for (size_t i = 0; i < padded; i++) places[i] = keys[i] & ((1U << bits) - 1);
  }
  for (int tries = self->scrambled ? BLIND_PROBES : 1; tries > 0 && count > 0; tries--) {
    count = count_blindly(self, keys, places, count);
  }
  for (size_t i = 0; i < count; i++) claim_slot(self, keys[i])->number++;
}

__attribute__((noinline)) entry_list KEYED(list_entries)(const numbering *self) {
  key *keys = NEW_ARRAY(self->arena, key, key_count(self));
  uint32_t *numbers = NEW_ARRAY(self->arena, uint32_t, key_count(self));
  const slot *slots = self->slots;
  // An empty slot is written too, and then overwritten, which spares a branch.
  for (size_t i = 0, listed = 0; i < (size_t)1 << self->bits; i++) {
    keys[listed] = slots[i].name;
    numbers[listed] = slots[i].number;
    listed += slots[i].number != 0;
  }
  return (entry_list){keys, numbers};
}
