// Top-k by a threshold filter. Candidates gather in a buffer, in index order. When it fills,
// quickselect keeps the best k, and the worst of those becomes the threshold that later values must
// beat. A score is a key, flipped so that the best is the highest.
#include "select/top_candidates.h"

#include "core/arena.h"
#include "core/key.h"
#include "select/quickselect.h"
#include "sort/sort.h"

enum { GROUP = 16 };

struct top_candidates {
  br_arena *arena;
  size_t k;
  size_t capacity;
  size_t count;
  key flip;  // All ones to seek the smallest.
  dtype type;
  bool has_threshold;
  key threshold;
  // Three arrays of scores, then one of indices, each of `capacity`.
  key scores[];
};

// Cutting back only at twice k keeps the cost per candidate constant.
INLINE size_t max_held(size_t k) { return 2 * k + 256; }

INLINE size_t capacity_for(size_t k, size_t batch) { return max_held(k) + batch + 2 * GROUP; }

INLINE uint32_t *indices_of(top_candidates *self) {
  return (uint32_t *)(self->scores + 3 * self->capacity);
}

double KEYED(top_candidates_bytes)(size_t k, size_t batch) {
  const double capacity = 2.0 * (double)k + (double)capacity_for(0, batch);
  return sizeof(top_candidates) + capacity * (3 * sizeof(key) + sizeof(uint32_t));
}

void KEYED(top_candidates_init)(top_candidates *self, br_arena *arena, size_t k, size_t batch,
                                dtype type, bool largest) {
  *self = (top_candidates){.arena = arena,
                           .k = k,
                           .capacity = capacity_for(k, batch),
                           .flip = largest ? 0 : -1,
                           .type = type};
}

__attribute__((noinline)) static void keep_best(top_candidates *self) {
  key *scores = self->scores;
  key *copy = scores + self->capacity;
  uint32_t *indices = indices_of(self);
  const size_t count = self->count;
  const uint32_t rank = count - self->k;
  memcpy(copy, scores, count * sizeof(key));
  key threshold;
  KEYED(select_ranks)(&threshold, copy, copy + self->capacity, count, &rank, 1);
  size_t ties = self->k;
  for (size_t i = 0; i < count; i++) ties -= scores[i] > threshold;
  size_t kept = 0;
  for (size_t i = 0; i < count; i += 4) {
    unsigned reach =
        wasm_i32x4_bitmask(quad_above(quad_splat(threshold), quad_load(scores + i))) ^ 15;
    for (; reach; reach &= reach - 1) {
      const size_t at = i + (size_t)__builtin_ctz(reach);
      if (at >= count || (scores[at] == threshold && ties == 0)) continue;
      ties -= scores[at] == threshold;
      scores[kept] = scores[at];
      indices[kept++] = indices[at];
    }
  }
  self->count = kept;
  self->threshold = threshold;
  self->has_threshold = true;
}

INLINE quad scores_of(quad wide, key flip, bool floating) {
  quad four = wide_to_keys(wide, floating);
  EACH_PART(p) {
    const v128_t nan = KEYS(eq)(four.part[p], KEYS(splat)(NAN_KEY));
    // Flipped, NaN's key is the lowest score; so it is flipped in either direction.
    four.part[p] ^= floating ? wasm_v128_or(KEYS(splat)(flip), nan) : KEYS(splat)(flip);
  }
  return four;
}

// The start of the first group, from `start` on, that has a value beyond the limit.
INLINE size_t skip_worse(const key *wide, size_t start, size_t count, quad limit, bool largest,
                         bool floating) {
  for (; start < count; start += GROUP) {
    v128_t beyond = wasm_i32x4_splat(0);
    UNROLL for (size_t j = 0; j < GROUP; j += 4) {
      const quad four = quad_load(wide + start + j);
      beyond |= largest ? wide_below(limit, four, floating) : wide_below(four, limit, floating);
    }
    if (wasm_v128_any_true(beyond)) break;
  }
  return start;
}

// Whatever is worse than all of any k values cannot be among the best k. Taking the last k of a
// batch lets rising input be skipped like any other.
static void raise_threshold(top_candidates *self, const key *wide, size_t count) {
  const bool floating = is_floating(self->type);
  v128_t worst = KEYS(splat)(KEY_MAX);
  for (size_t taken = 4; taken < self->k + 4; taken += 4) {
    const quad four = scores_of(quad_load(wide + count - taken), self->flip, floating);
    EACH_PART(p) worst = keys_min(worst, four.part[p]);
  }
  const key least = lowest_lane(worst);
  if (least <= (floating ? -INFINITY_KEY : KEY_MIN) ||
      (self->has_threshold && least <= self->threshold))
    return;
  self->threshold = least - 1;
  self->has_threshold = true;
}

__attribute__((noinline)) static void offer(top_candidates *self, const void *values,
                                            const uint8_t *valid, size_t count, uint32_t first) {
  key *scores = self->scores;
  uint32_t *indices = indices_of(self);
  const key *wide = KEYED(to_wide)(scores + self->capacity, values, count, self->type);
  if (!valid && self->k < count / 8) raise_threshold(self, wide, count);
  const key flip = self->flip;
  const bool floating = is_floating(self->type);
  const quad threshold = quad_splat(self->threshold);
  const quad limit = keys_to_wide(quad_splat(self->threshold ^ flip), floating);
  const bool skips = self->has_threshold && !(floating && self->threshold == ~(key)NAN_KEY);
  const unsigned forced = self->has_threshold ? 0 : 15;
  size_t held = self->count;
  for (size_t i = 0; i < count; i += GROUP) {
    UNROLL for (int variant = 0; variant < 4; variant++) {
      if (skips && variant == 2 * floating + !flip)
        i = skip_worse(wide, i, count, limit, variant % 2, variant / 2);
    }
    for (size_t at = i; at < min_size(i + GROUP, count); at += 4) {
      const quad four = scores_of(quad_load(wide + at), flip, floating);
      unsigned chosen = wasm_i32x4_bitmask(quad_above(four, threshold)) | forced;
      if (valid) chosen &= valid[at / 8] >> at % 8;
      chosen &= (1U << min_size(4, count - at)) - 1;
      const v128_t places = wasm_i32x4_add(wasm_u32x4_splat(first + at), first_indices());
      wasm_v128_store(indices + held, chosen_first(places, chosen, 4));
      EACH_PART(p) {
        const unsigned lanes = chosen >> p * LANES & ((1U << LANES) - 1);
        wasm_v128_store(scores + held, chosen_first(four.part[p], lanes, sizeof(key)));
        held += (size_t)__builtin_popcount(lanes);
      }
    }
  }
  self->count = held;
  if (held > max_held(self->k)) keep_best(self);
}

void KEYED(top_candidates_add)(top_candidates *self, const void *values, const uint8_t *valid,
                               size_t count, uint32_t first) {
  // A threshold from the row's start lets most of the rest be skipped.
  const size_t start =
      valid || self->has_threshold || count / 8 <= self->k + 4 ? 0 : 8 * self->k + 32;
  if (start > 0) {
    offer(self, values, NULL, start, first);
    keep_best(self);
  }
  offer(self, element_at(values, start, self->type), valid, count - start, first + start);
}

INLINE bool is_nan_score(const top_candidates *self, key score) {
  return is_floating(self->type) && score == ~(key)NAN_KEY;
}

INLINE key key_of_score(const top_candidates *self, key score) {
  return is_nan_score(self, score) ? NAN_KEY : score ^ self->flip;
}

size_t KEYED(top_candidates_finish)(top_candidates *self, key *keys, uint32_t *indices,
                                    bool with_nan) {
  if (self->count > self->k) keep_best(self);
  const uint32_t *held = indices_of(self);
  // The order is stable, so ties stay in index order.
  order_rows(self->arena, indices, self->scores, WIDE_TYPE(false), self->count, self->count, true);
  size_t count = 0;
  for (; count < self->count; count++) {
    const key score = self->scores[indices[count]];
    if (!with_nan && is_nan_score(self, score)) break;
    keys[count] = key_of_score(self, score);
    indices[count] = held[indices[count]];
  }
  self->count = 0;
  self->has_threshold = false;
  return count;
}

// The index of the first of the highest scores.
INLINE uint32_t argmax(const key *scores, size_t count) {
  uint32_t best = 0;
  key highest = scores[0];
#pragma clang loop vectorize(disable)
  for (size_t i = 1; i < count; i++) {
    best = scores[i] > highest ? i : best;
    highest = scores[i] > highest ? scores[i] : highest;
  }
  return best;
}

// Sorts rows that are too short for a threshold to pay, all at once.
static void top_k_of_short_rows(const top_candidates *self, key *best, uint32_t *indices,
                                const void *values, size_t rows, size_t width) {
  const size_t count = rows * width;
  const size_t k = self->k;
  void *mark = br_mark(self->arena);
  key *scores = NEW_ARRAY(self->arena, key, count);
  const key *wide = KEYED(to_wide)(scores, values, count, self->type);
  for (size_t i = 0; i < count; i += 4) {
    const quad four = scores_of(quad_load(wide + i), self->flip, is_floating(self->type));
    EACH_PART(p) wasm_v128_store(scores + i + p * LANES, four.part[p]);
  }
  uint32_t *order = NEW_ARRAY(self->arena, uint32_t, count);
  if (k > 1) order_rows(self->arena, order, scores, WIDE_TYPE(false), count, width, true);
  for (size_t start = 0; start < count; start += width) {
    for (size_t i = 0; i < k; i++) {
      const uint32_t index = k > 1 ? order[start + i] : argmax(scores + start, width);
      *indices++ = index;
      *best++ = key_of_score(self, scores[start + index]);
    }
  }
  br_release(self->arena, mark);
}

void KEYED(top_k_of_rows)(top_candidates *self, key *best, uint32_t *indices, const void *values,
                          size_t rows, size_t width) {
  // Where the two ways measure about the same.
  if (width <= (self->k == 1 ? 256 : 40 + 2 * self->k)) {
    top_k_of_short_rows(self, best, indices, values, rows, width);
    return;
  }
  for (size_t row = 0; row < rows; row++) {
    KEYED(top_candidates_add)(self, element_at(values, row * width, self->type), NULL, width, 0);
    KEYED(top_candidates_finish)(self, best + row * self->k, indices + row * self->k, true);
  }
}
