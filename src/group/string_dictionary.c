// Dictionary encoding of Arrow's strings by their UTF-8 bytes, in a hash table with linear probing.
#include "group/string_dictionary.h"

#include "core/arena.h"
#include "core/lanes.h"

enum {
  // Most labels fit in one step, so that their lengths cause no mispredictions.
  STEP = 32,
  // A few hundred labels seldom collide in so many slots, and unused ones cost no cache.
  FIRST_SLOTS = 4096,
  MIN_STORE = 1 << 14,
  LONGEST_INLINE_VIEW = 12,
  UNKNOWN = -2,
};

typedef struct {
  const uint8_t *text;  // Null in an empty slot.
  uint32_t length;
  uint32_t hash;
  int32_t code;
} slot;

struct string_dictionary {
  uint64_t secret[4];
  br_arena *arena;
  slot *slots;
  uint32_t last_slot;
  int32_t count;
  uint8_t *store;
  size_t room;
};

static const uint64_t GOLDEN = 0x9e3779b97f4a7c15;

INLINE uint64_t mix(uint64_t bits) { return (bits ^ bits >> 32) * GOLDEN; }

// A step's bytes, with zeros past the end of the text.
typedef struct {
  v128_t first;
  v128_t second;
} piece;

INLINE piece load_piece(const uint8_t *text, uint32_t left) {
  static const uint64_t ones_then_zeros[8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
  const uint8_t *mask = (const uint8_t *)ones_then_zeros + STEP - min_size(left, STEP);
  return (piece){wasm_v128_load(text) & wasm_v128_load(mask),
                 wasm_v128_load(text + 16) & wasm_v128_load(mask + 16)};
}

// NH, the hash of UMAC: a sum of products of words, each with a secret added.
INLINE uint64_t hash_piece(const string_dictionary *self, uint64_t hash, piece bytes) {
  const v128_t a = wasm_i32x4_add(bytes.first, wasm_v128_load(self->secret));
  const v128_t b = wasm_i32x4_add(bytes.second, wasm_v128_load(self->secret + 2));
  const v128_t sums =
      wasm_i64x2_add(wasm_u64x2_extmul_low_u32x4(a, b), wasm_u64x2_extmul_high_u32x4(a, b));
  return mix(hash + wasm_u64x2_extract_lane(sums, 0) + wasm_u64x2_extract_lane(sums, 1));
}

INLINE bool same_piece(piece one, piece other) {
  return !wasm_v128_any_true((one.first ^ other.first) | (one.second ^ other.second));
}

__attribute__((noinline)) static void resize(string_dictionary *self, uint32_t size) {
  slot *slots = NEW_ZEROED(self->arena, slot, size);
  for (uint32_t i = 0; self->slots && i <= self->last_slot; i++) {
    if (!self->slots[i].text) continue;
    uint32_t index = self->slots[i].hash;
    while (slots[index & (size - 1)].text) index++;
    slots[index & (size - 1)] = self->slots[i];
  }
  self->slots = slots;
  self->last_slot = size - 1;
}

static int32_t insert(string_dictionary *self, slot *empty, const uint8_t *text, uint32_t length,
                      uint32_t hash) {
  if (length >= self->room) {
    self->room = max_size(length, MIN_STORE);
    self->store = NEW_ARRAY(self->arena, uint8_t, self->room);
  }
  *empty = (slot){memcpy(self->store, text, length), length, hash, self->count++};
  self->store += length;
  self->room -= length;
  if ((uint32_t)self->count > self->last_slot / 2) resize(self, 2 * (self->last_slot + 1));
  return self->count - 1;
}

// Any text, wherever its slot is.
static int32_t find_or_insert(string_dictionary *self, const uint8_t *text, uint32_t length) {
  uint64_t mixed = length;
  for (uint32_t at = 0; at == 0 || at < length; at += STEP) {
    mixed = hash_piece(self, mixed, load_piece(text + at, length - at));
  }
  const uint32_t hash = mixed >> 32;
  for (uint32_t index = hash;; index++) {
    slot *found = self->slots + (index & self->last_slot);
    if (!found->text) return insert(self, found, text, length, hash);
    if (found->hash != hash || found->length != length) continue;
    uint32_t at = 0;
    while (at < length && same_piece(load_piece(text + at, length - at),
                                     load_piece(found->text + at, length - at))) {
      at += STEP;
    }
    if (at >= length) return found->code;
  }
}

// The code of a text of 1 to STEP bytes that is in its first slot, or else UNKNOWN.
INLINE int32_t probe_once(const string_dictionary *self, const uint8_t *text, uint32_t length) {
  if (length - 1 >= STEP) return UNKNOWN;
  const piece bytes = load_piece(text, length);
  const slot *found = self->slots + (hash_piece(self, length, bytes) >> 32 & self->last_slot);
  const bool same = found->length == length && same_piece(bytes, load_piece(found->text, length));
  return same ? found->code : UNKNOWN;
}

string_dictionary *new_string_dictionary(br_arena *arena, size_t rows, uint32_t seed) {
  string_dictionary *self = NEW_ZEROED(arena, string_dictionary, 1);
  self->arena = arena;
  for (size_t i = 0; i < 4; i++) self->secret[i] = mix(mix(seed + (i + 1) * GOLDEN));
  resize(self, rows < FIRST_SLOTS ? 64 : FIRST_SLOTS);
  return self;
}

// Its bytes are null if it lies outside the buffers.
INLINE byte_span text_at(string_batch of, size_t row, bool view) {
  const uint32_t *entry = of.entries + row * of.entry_words;
  const uint32_t length = view ? entry[0] : entry[of.entry_words] - entry[0];
  if (view && length <= LONGEST_INLINE_VIEW)
    return (byte_span){(const uint8_t *)(entry + 1), length};
  if (view && entry[2] >= of.buffer_count) return (byte_span){0};
  const byte_span buffer = of.buffers[view ? entry[2] : 0];
  const uint32_t start = view ? entry[3] : entry[0] - of.entries[0];
  if ((uint64_t)start + length > buffer.length) return (byte_span){0};
  return (byte_span){buffer.bytes + start, length};
}

INLINE void probe_each(const string_dictionary *self, int32_t *restrict codes, string_batch of,
                       size_t count, bool view) {
  for (size_t i = 0; i < count; i++) {
    const byte_span one = text_at(of, i, view);
    codes[i] = probe_once(self, one.bytes, one.length);
  }
}

int32_t encode_strings(string_dictionary *self, int32_t *codes, const uint8_t *present,
                       string_batch of, size_t count) {
  const bool view = of.entry_words == 4;
  view ? probe_each(self, codes, of, count, true) : probe_each(self, codes, of, count, false);
  for (size_t i = 0; i < count; i++) {
    if (present && !present[i]) {
      codes[i] = -1;
    } else if (codes[i] == UNKNOWN) {
      const byte_span one = text_at(of, i, view);
      if (!one.bytes) return -1;
      codes[i] = find_or_insert(self, one.bytes, one.length);
    }
  }
  return self->count;
}
