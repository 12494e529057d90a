// Dictionary encoding of Arrow's strings by their UTF-8 bytes, in a hash table with linear probing.
// Codes are given in order of first appearance.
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

struct br_string_dictionary {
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
INLINE uint64_t hash_piece(const br_string_dictionary *self, uint64_t hash, piece bytes) {
  const v128_t a = wasm_i32x4_add(bytes.first, wasm_v128_load(self->secret));
  const v128_t b = wasm_i32x4_add(bytes.second, wasm_v128_load(self->secret + 2));
  const v128_t sums =
      wasm_i64x2_add(wasm_u64x2_extmul_low_u32x4(a, b), wasm_u64x2_extmul_high_u32x4(a, b));
  return mix(hash + wasm_u64x2_extract_lane(sums, 0) + wasm_u64x2_extract_lane(sums, 1));
}

INLINE bool same_piece(piece one, piece other) {
  return !wasm_v128_any_true((one.first ^ other.first) | (one.second ^ other.second));
}

static void resize(br_string_dictionary *self, uint32_t size) {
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

static int32_t insert(br_string_dictionary *self, slot *empty, const uint8_t *text, uint32_t length,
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
static int32_t find_or_insert(br_string_dictionary *self, const uint8_t *text, uint32_t length) {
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
INLINE int32_t probe_once(const br_string_dictionary *self, const uint8_t *text, uint32_t length) {
  if (length - 1 >= STEP) return UNKNOWN;
  const piece bytes = load_piece(text, length);
  const slot *found = self->slots + (hash_piece(self, length, bytes) >> 32 & self->last_slot);
  const bool same = found->length == length && same_piece(bytes, load_piece(found->text, length));
  return same ? found->code : UNKNOWN;
}

br_string_dictionary *br_new_string_dictionary(br_arena *arena, size_t rows, uint32_t seed) {
  br_string_dictionary *self = NEW_ZEROED(arena, br_string_dictionary, 1);
  self->arena = arena;
  for (size_t i = 0; i < 4; i++) self->secret[i] = mix(mix(seed + (i + 1) * GOLDEN));
  resize(self, rows < FIRST_SLOTS ? 64 : FIRST_SLOTS);
  return self;
}

typedef struct {
  const uint8_t *text;  // Null if it lies outside the buffers.
  uint32_t length;
} span;

typedef struct {
  const uint32_t *entries;
  size_t entry_words;
  const uintptr_t *buffers;
  size_t buffer_count;
} layout;

INLINE span text_at(layout of, size_t row, bool view) {
  const uint32_t *entry = of.entries + row * of.entry_words;
  const uint32_t length = view ? entry[0] : entry[of.entry_words] - entry[0];
  if (view && length <= LONGEST_INLINE_VIEW) return (span){(const uint8_t *)(entry + 1), length};
  if (view && entry[2] >= of.buffer_count) return (span){0};
  const uintptr_t *buffer = of.buffers + (view ? 2 * entry[2] : 0);
  const uint32_t start = view ? entry[3] : entry[0] - of.entries[0];
  if ((uint64_t)start + length > buffer[1]) return (span){0};
  return (span){(const uint8_t *)buffer[0] + start, length};  // NOLINT(performance-no-int-to-ptr)
}

INLINE void probe_each(const br_string_dictionary *self, int32_t *restrict codes, layout of,
                       size_t count, bool view) {
  for (size_t i = 0; i < count; i++) {
    const span one = text_at(of, i, view);
    codes[i] = probe_once(self, one.text, one.length);
  }
}

int32_t br_encode_strings(br_string_dictionary *self, int32_t *codes, const uint8_t *present,
                          const uint32_t *entries, size_t entry_words, size_t count,
                          const uintptr_t *buffers, size_t buffer_count) {
  const layout of = {entries, entry_words, buffers, buffer_count};
  const bool view = entry_words == 4;
  view ? probe_each(self, codes, of, count, true) : probe_each(self, codes, of, count, false);
  for (size_t i = 0; i < count; i++) {
    if (present && !present[i]) {
      codes[i] = -1;
    } else if (codes[i] == UNKNOWN) {
      const span one = text_at(of, i, view);
      if (!one.text) return -1;
      codes[i] = find_or_insert(self, one.text, one.length);
    }
  }
  return self->count;
}
