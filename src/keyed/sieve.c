// One pass of a streaming selection. It counts the keys in and between windows of the key space;
// each window also keeps its keys, or counts them by their next digit.
#include "key.h"

enum {
  // With more windows, locating each key among them is faster than a filter for each.
  MOST_FILTERS = 8,
  SIEVE_BLOCK = 2048,
  MOST_DIGITS = 1 << 16,
};

typedef struct {
  key lo;
  key hi;
  void *store;
  size_t capacity;
  int shift;
  size_t held;
} window;

struct sieve {
  size_t window_count;
  storage type;
  uint64_t *tallies;
  // With many windows, one of these two finds a key's tally.
  locator *finder;
  uint16_t *slot_of_digit;
  int digit_shift;
  window windows[];
};

INLINE size_t threshold_bytes(size_t window_count) {
  return 2 * window_count * sizeof(int64_t) + SLACK;
}

size_t KEYED(sieve_bytes)(size_t window_count) {
  const size_t own = sizeof(sieve) + window_count * sizeof(window) + sizeof(int64_t);
  if (window_count <= MOST_FILTERS) return own;
  const size_t finder =
      threshold_bytes(window_count) + KEYED(locator_bytes)(2 * window_count, INFINITY);
  return own + finder + (MOST_DIGITS + 2) * sizeof(uint16_t);
}

void KEYED(sieve_init)(sieve *self, size_t window_count, storage type, uint64_t *tallies) {
  self->window_count = window_count;
  self->type = type;
  self->tallies = tallies;
}

// Windows that are cells of one earlier pass lie on a grid, and then a table does for a search.
static bool prepare_table(sieve *self, uint16_t *table) {
  const window *last = self->windows + self->window_count - 1;
  const unsigned_key origin = (unsigned_key)self->windows[0].lo;
  unsigned_key offsets = (unsigned_key)last->lo - origin;
  for (const window *each = self->windows; each < last; each++) {
    offsets |= ((unsigned_key)each->lo - origin) | ((unsigned_key)each->hi + 1 - origin);
  }
  const int shift = __builtin_ctzll(offsets);
  const unsigned_key last_digit = ((unsigned_key)last->hi - origin) >> shift;
  if (last_digit >= MOST_DIGITS || 2 * self->window_count > UINT16_MAX) return false;
  size_t digit = 0;
  for (size_t i = 0; i < self->window_count; i++) {
    const window *each = self->windows + i;
    while (digit < ((unsigned_key)each->lo - origin) >> shift) table[digit++] = (uint16_t)(2 * i);
    while (digit <= ((unsigned_key)each->hi - origin) >> shift)
      table[digit++] = (uint16_t)(2 * i + 1);
  }
  table[MOST_DIGITS] = 0;
  table[MOST_DIGITS + 1] = (uint16_t)(2 * self->window_count);
  self->slot_of_digit = table;
  self->digit_shift = shift;
  return true;
}

static void prepare_finder(sieve *self) {
  char *spare = (char *)(self->windows + self->window_count);
  spare += -(uintptr_t)spare % sizeof(int64_t);
  self->finder = NULL;
  if (prepare_table(self, (uint16_t *)spare)) return;
  key *thresholds = (key *)spare;
  size_t count = 0;
  for (size_t i = 0; i < self->window_count; i++) {
    thresholds[count++] = self->windows[i].lo;
    if (self->windows[i].hi < KEY_MAX) thresholds[count++] = self->windows[i].hi + 1;
  }
  const size_t last_gap = count;
  const bool floating = is_floating(self->type);
  if (floating && thresholds[count - 1] == NAN_KEY) count--;
  self->finder = (locator *)(spare + threshold_bytes(self->window_count));
  KEYED(locator_init)(self->finder, thresholds, count, WIDE_TYPE(floating), last_gap, INFINITY);
}

void KEYED(sieve_window)(sieve *self, size_t index, int64_t lo, int64_t hi, void *store,
                         size_t capacity, int shift) {
  self->windows[index] = (window){(key)lo, (key)hi, store, capacity, shift, 0};
  if (index + 1 == self->window_count && self->window_count > MOST_FILTERS) prepare_finder(self);
}

INLINE v128_t digits_of(quad keys, key origin, int shift) {
  EACH_PART(p)
  keys.part[p] = UNSIGNED_KEYS(shr)(KEYS(sub)(keys.part[p], KEYS(splat)(origin)), (uint32_t)shift);
  return KEY_BITS == 32 ? keys.part[0] : low_halves(keys.part[0], keys.part[QUAD_VECTORS - 1]);
}

typedef struct {
  size_t below;
  size_t inside;
} marked;

// Sets a bit for each wide value in the window.
INLINE marked mark_as(uint64_t *bits, const key *wide, size_t count, const window *of,
                      bool floating) {
  const quad lo = keys_to_wide(quad_splat(of->lo), floating);
  const quad hi = keys_to_wide(quad_splat(of->hi), floating);
  marked found = {0, 0};
  for (size_t i = 0; i < count; i += 64) {
    uint64_t below = 0;
    uint64_t reached = 0;
    UNROLL for (size_t j = 0; j < 64; j += 16) {
      const key *at = wide + i + j;
      const quad sixteen[4] = {quad_load(at), quad_load(at + 4), quad_load(at + 8),
                               quad_load(at + 12)};
      below |= (uint64_t)bits_below(sixteen, lo, false, floating) << j;
      reached |= (uint64_t)bits_below(sixteen, hi, true, floating) << j;
    }
    if (count - i < 64) {
      below &= ((uint64_t)1 << (count - i)) - 1;
      reached &= ((uint64_t)1 << (count - i)) - 1;
    }
    bits[i / 64] = reached ^ below;
    found.below += (size_t)__builtin_popcountll(below);
    found.inside += (size_t)__builtin_popcountll(reached ^ below);
  }
  return found;
}

static void count_digits(const window *into, const key *wide, size_t count, bool floating) {
  uint32_t digits[SIEVE_BLOCK];
  const key lo = into->lo;
  const int shift = into->shift;
  for (size_t i = 0; i < count; i += 4) {
    wasm_v128_store(digits + i, digits_of(wide_to_keys(quad_load(wide + i), floating), lo, shift));
  }
  tally(into->store, 0, digits, count);
}

static void filter_each(sieve *self, const key *wide, size_t count, size_t nans) {
  const bool floating = is_floating(self->type);
  uint64_t bits[SIEVE_BLOCK / 64];
  key inside[SIEVE_BLOCK + 16];
  size_t counted = 0;
  for (size_t i = 0; i < self->window_count; i++) {
    const window *into = self->windows + i;
    const bool holds_all = nans == 0 && into->lo == KEYED(lowest_key)(self->type) &&
                           into->hi == KEYED(highest_key)(self->type);
    const marked found = holds_all  ? (marked){0, count}
                         : floating ? mark_as(bits, wide, count, into, true)
                                    : mark_as(bits, wide, count, into, false);
    const uint64_t held = self->tallies[2 * i + 1];
    const bool counts = into->shift >= 0;
    if (found.inside > 0 && (counts || held + found.inside <= into->capacity)) {
      const key *chosen = found.inside < count ? inside : wide;
      if (found.inside < count) take_chosen(inside, wide, bits, count, found.inside, sizeof(key));
      if (counts) {
        count_digits(into, chosen, found.inside, floating);
      } else {
        KEYED(to_keys)((key *)into->store + held, chosen, found.inside, WIDE_TYPE(floating));
      }
    }
    self->tallies[2 * i] += found.below - counted;
    self->tallies[2 * i + 1] += found.inside;
    counted = found.below + found.inside;
  }
  self->tallies[2 * self->window_count] += count - counted;
}

static void look_up_slots(const sieve *self, uint32_t *slots, const key *keys, size_t count) {
  const key lo = self->windows[0].lo;
  const quad his = quad_splat(self->windows[self->window_count - 1].hi);
  const int shift = self->digit_shift;
  const uint16_t *table = self->slot_of_digit;
  for (size_t i = 0; i < count; i += 4) {
    const quad four = quad_load(keys + i);
    const v128_t above = quad_above(four, his);
    const v128_t outside = above | quad_above(quad_splat(lo), four);
    const v128_t ends = wasm_i32x4_sub(wasm_u32x4_splat(MOST_DIGITS), above);
    wasm_v128_store(slots + i, wasm_v128_bitselect(ends, digits_of(four, lo, shift), outside));
  }
  for (size_t i = 0; i < count; i += 4) {
    UNROLL for (size_t j = 0; j < 4; j++) slots[i + j] = table[slots[i + j]];
  }
}

static void locate_each(sieve *self, const key *wide, size_t count) {
  uint32_t slots[SIEVE_BLOCK + 16];
  key keys[SIEVE_BLOCK + 16];
  KEYED(to_keys)(keys, wide, count, WIDE_TYPE(is_floating(self->type)));
  if (self->finder) {
    KEYED(locate)(self->finder, slots, wide, count);
  } else {
    look_up_slots(self, slots, keys, count);
  }
  // Windows have the odd slots.
  uint32_t hits[SIEVE_BLOCK + 4];
  size_t hit_count = 0;
  for (size_t i = 0; i < count; i += 4) {
    const unsigned odd = wasm_i32x4_bitmask(wasm_i32x4_shl(wasm_v128_load(slots + i), 31));
    wasm_v128_store(hits + hit_count,
                    chosen_first(wasm_i32x4_add(wasm_u32x4_splat(i), first_indices()), odd, 4));
    hit_count += (size_t)__builtin_popcount(odd);
  }
  for (size_t i = 0; i < hit_count && hits[i] < count; i++) {
    window *into = self->windows + slots[hits[i]] / 2;
    const key one = keys[hits[i]];
    if (into->shift >= 0) {
      ((uint64_t *)into->store)[((unsigned_key)one - (unsigned_key)into->lo) >> into->shift]++;
    } else if (into->held < into->capacity) {
      ((key *)into->store)[into->held++] = one;
    }
  }
  tally(self->tallies, 0, slots, count);
}

size_t KEYED(sieve_add)(sieve *self, const void *values, size_t count) {
  key buffer[SIEVE_BLOCK + 16];
  size_t nans = 0;
  for (size_t start = 0; start < count; start += SIEVE_BLOCK) {
    const size_t length = min_size(SIEVE_BLOCK, count - start);
    const key *wide =
        KEYED(to_wide)(buffer, element_at(values, start, self->type), length, self->type);
    // Marking reads 64 at a time, which is more than the caller's slack.
    if (length % 64 != 0 && wide != buffer) wide = memcpy(buffer, wide, length * sizeof(key));
    const size_t block_nans = is_floating(self->type) ? KEYED(count_wide_nans)(wide, length) : 0;
    nans += block_nans;
    if (self->window_count <= MOST_FILTERS) {
      filter_each(self, wide, length, block_nans);
    } else {
      locate_each(self, wide, length);
    }
  }
  return nans;
}
