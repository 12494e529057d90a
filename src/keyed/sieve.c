// One pass of a streaming selection. It counts the keys in and between windows of the key space;
// each window also keeps its keys, or counts them by their next digit.
#include "key.h"

enum {
  // With more windows, locating each key among them is faster than a filter for each.
  MOST_FILTERS = 8,
  SIEVE_BLOCK = 2048,
};

typedef struct {
  key lo;
  key hi;
  void *store;
  size_t capacity;
  int shift;
} window;

struct sieve {
  size_t window_count;
  storage type;
  uint64_t *tallies;
  key *thresholds;
  locator *finder;
  window windows[];
};

INLINE size_t threshold_bytes(size_t window_count) {
  return (2 * window_count + 4) * sizeof(int64_t);
}

size_t KEYED(sieve_bytes)(size_t window_count) {
  const size_t own = sizeof(sieve) + window_count * sizeof(window) + sizeof(int64_t);
  if (window_count <= MOST_FILTERS) return own;
  return own + threshold_bytes(window_count) + KEYED(locator_bytes)(2 * window_count, INFINITY);
}

void KEYED(sieve_init)(sieve *self, size_t window_count, storage type, uint64_t *tallies) {
  self->window_count = window_count;
  self->type = type;
  self->tallies = tallies;
}

static void prepare_finder(sieve *self) {
  char *spare = (char *)(self->windows + self->window_count);
  spare += -(uintptr_t)spare % sizeof(int64_t);
  self->thresholds = (key *)spare;
  self->finder = (locator *)(spare + threshold_bytes(self->window_count));
  size_t count = 0;
  for (size_t i = 0; i < self->window_count; i++) {
    self->thresholds[count++] = self->windows[i].lo;
    if (self->windows[i].hi < KEY_MAX) self->thresholds[count++] = self->windows[i].hi + 1;
  }
  // Nothing lies above NaN, and the locator takes only numbers.
  const bool floating = is_floating(self->type);
  if (floating && self->thresholds[count - 1] > NAN_KEY) count--;
  const size_t nan_rank = count;
  while (floating && self->thresholds[count - 1] == NAN_KEY) count--;
  KEYED(locator_init)(self->finder, self->thresholds, count, self->type, nan_rank, INFINITY);
}

void KEYED(sieve_window)(sieve *self, size_t index, int64_t lo, int64_t hi, void *store,
                         size_t capacity, int shift) {
  self->windows[index] = (window){(key)lo, (key)hi, store, capacity, shift};
  if (index + 1 == self->window_count && self->window_count > MOST_FILTERS) prepare_finder(self);
}

INLINE uint32_t digit_of(const window *into, key one) {
  return (uint32_t)(((unsigned_key)one - (unsigned_key)into->lo) >> into->shift);
}

// Copies the keys in [lo, hi] to `inside`, returns their number, and counts those below.
static size_t filter(key *inside, size_t *below, const key *keys, size_t count, key lo, key hi) {
  const v128_t los = KEYS(splat)(lo);
  const v128_t his = KEYS(splat)(hi);
  v128_t lower = KEYS(splat)(0);
  key *out = inside;
  size_t i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES) {
    UNROLL for (size_t j = 0; j < 4 * LANES; j += LANES) {
      const v128_t lanes = wasm_v128_load(keys + i + j);
      const v128_t low = KEYS(gt)(los, lanes);
      lower = KEYS(sub)(lower, low);
      const unsigned chosen = KEYS(bitmask)(low | KEYS(gt)(lanes, his)) ^ ((1U << LANES) - 1);
      wasm_v128_store(out, chosen_first(lanes, chosen, sizeof(key)));
      out += __builtin_popcount(chosen);
    }
  }
  *below = sum_lanes(lower);
#pragma clang loop unroll(disable) vectorize(disable)
  for (; i < count; i++) {
    *below += keys[i] < lo;
    *out = keys[i];
    out += keys[i] >= lo && keys[i] <= hi;
  }
  return (size_t)(out - inside);
}

static void count_digits(const window *into, const key *keys, size_t count) {
  uint32_t digits[SIEVE_BLOCK];
  for (size_t i = 0; i < count; i++) digits[i] = digit_of(into, keys[i]);
  tally(into->store, 1, digits, count);
}

static void filter_each(sieve *self, const key *keys, size_t count) {
  key inside[SIEVE_BLOCK + LANES];
  size_t counted = 0;
  for (size_t i = 0; i < self->window_count; i++) {
    const window *into = self->windows + i;
    size_t below;
    const size_t found = filter(inside, &below, keys, count, into->lo, into->hi);
    const uint64_t held = self->tallies[2 * i + 1];
    if (into->shift >= 0) {
      count_digits(into, inside, found);
    } else if (held + found <= into->capacity) {
      memcpy((key *)into->store + held, inside, found * sizeof(key));
    }
    self->tallies[2 * i] += below - counted;
    self->tallies[2 * i + 1] += found;
    counted = below + found;
  }
  self->tallies[2 * self->window_count] += count - counted;
}

static void locate_each(sieve *self, const void *values, const key *keys, size_t count) {
  uint32_t slots[SIEVE_BLOCK + 16];
  KEYED(locate)(self->finder, slots, values, count);
  uint16_t hits[SIEVE_BLOCK];
  size_t hit_count = 0;
  uint64_t *tallies = self->tallies;
  for (size_t i = 0; i < count; i++) {
    const uint32_t in_window = slots[i] % 2;
    hits[hit_count] = (uint16_t)i;
    hit_count += in_window;
    tallies[slots[i]] += 1 - in_window;
  }
  for (size_t i = 0; i < hit_count; i++) {
    const uint32_t slot = slots[hits[i]];
    const window *into = self->windows + slot / 2;
    const uint64_t held = tallies[slot]++;
    if (into->shift >= 0) {
      ((uint64_t *)into->store)[digit_of(into, keys[hits[i]])]++;
    } else if (held < into->capacity) {
      ((key *)into->store)[held] = keys[hits[i]];
    }
  }
}

size_t KEYED(sieve_add)(sieve *self, const void *values, size_t count) {
  key keys[SIEVE_BLOCK + 16];
  size_t nans = 0;
  for (size_t start = 0; start < count; start += SIEVE_BLOCK) {
    const size_t length = min_size(SIEVE_BLOCK, count - start);
    const void *block = element_at(values, start, self->type);
    nans += KEYED(to_keys)(keys, block, length, self->type);
    if (self->window_count <= MOST_FILTERS) {
      filter_each(self, keys, length);
    } else {
      locate_each(self, block, keys, length);
    }
  }
  return nans;
}
