// Chooses how to place values among thresholds, and feeds them through in blocks.
#include "search/locator.h"

// A lookup table costs about as much to build as bisecting for this many values.
INLINE bool lookup_pays(size_t threshold_count, double value_count) {
  return threshold_count > 4 && value_count >= 384 + (double)threshold_count / 8;
}

// Checking that thresholds are evenly spaced is cheap, but not beside a handful of values.
INLINE bool arithmetic_pays(size_t threshold_count, double value_count) {
  return threshold_count > 0 && value_count >= 16 + (double)threshold_count / 4;
}

size_t KEYED(locator_bytes)(size_t threshold_count, double value_count) {
  // Enough for any smaller number of thresholds too, as edges that no value reaches are dropped.
  if (threshold_count <= 4 || !lookup_pays(5, value_count)) return sizeof(locator);
  const size_t buckets = EVEN_BUCKETS_EACH * min_size(threshold_count, MAX_FOR_EVEN_BUCKETS) +
                         (threshold_count >> LARGE_BUCKET_BITS);
  return sizeof(locator) + (BAND_WORDS + buckets + 8) * sizeof(uint32_t);
}

// SIMD128 cannot convert int64, and a difference could overflow. So each half of an integer becomes
// the mantissa of a real. The halves' differences are exact, and their sum rounds only once.
enum { HALF = KEY_BITS / 2 };
#define LOW_UNIT (KEY_BITS == 32 ? 0x1p23F : 0x1p52)

INLINE v128_t low_half(v128_t whole) {
  return (whole & KEYS(splat)(((key)1 << HALF) - 1)) | REALS(splat)(LOW_UNIT);
}

INLINE v128_t high_half(v128_t whole) {
  const v128_t unit = REALS(splat)(LOW_UNIT * ((key)1 << HALF));
  return UNSIGNED_KEYS(shr)(whole, HALF) ^ (unit | KEYS(splat)((key)1 << (HALF - 1)));
}

__attribute__((noinline)) const key *KEYED(to_reals)(const locator *self, key *buffer,
                                                     const key *wide, size_t count) {
  if (is_floating(self->type)) return wide;
  const v128_t origin = KEYS(splat)(self->line.whole_origin);
  for (size_t i = 0; i < count; i += 4) {
    quad four = quad_load(wide + i);
    EACH_PART(p) {
      const v128_t high = REALS(sub)(high_half(four.part[p]), high_half(origin));
      const v128_t low = REALS(sub)(low_half(four.part[p]), low_half(origin));
      wasm_v128_store(buffer + i + p * LANES, REALS(add)(high, low));
    }
  }
  return buffer;
}

void KEYED(thresholds_to_reals)(const locator *self, key *reals, size_t first, size_t count,
                                key less) {
  const key *thresholds = self->thresholds + first;
  const bool floating = is_floating(self->type);
  for (size_t i = 0; i < count; i += LANES) {
    const v128_t keys = KEYS(sub)(wasm_v128_load(thresholds + i), KEYS(splat)(less));
    wasm_v128_store(reals + i, floating ? keys_to_reals(keys) : keys);
  }
  KEYED(to_reals)(self, reals, reals, count);
}

bool KEYED(fit_line)(projection *line, key from, key to, double length, bool floating) {
  const dtype type = WIDE_TYPE(true);
  const bool finite = !floating || (from > -INFINITY_KEY && from < INFINITY_KEY);
  line->whole_origin = from;
  line->origin = floating && finite ? (real)key_to_double(from, type) : 0;
  const double span = floating ? key_to_double(to, type) - key_to_double(from, type)
                               : (double)((unsigned_key)to - (unsigned_key)from);
  const double scale = length / span;
  const bool usable = finite && (real)scale > 0 && (real)scale < INFINITY;
  line->scale = usable ? (real)scale : 1;
  return usable;
}

void KEYED(locator_init)(locator *self, key *thresholds, size_t threshold_count, dtype type,
                         uint32_t nan_rank, double value_count) {
  const key lowest = is_floating(type) ? -INFINITY_KEY : KEY_MIN;
  size_t base = 0;
  while (base < threshold_count && thresholds[base] <= lowest) base++;
  for (size_t i = 0; i < MAX_PROBED; i++) thresholds[threshold_count + i] = KEY_MAX;
  self->thresholds = thresholds + base;
  self->count = threshold_count - base;
  self->base = base;
  self->nan_rank = nan_rank;
  self->type = type;
  self->method = BY_BISECTION;
  if (arithmetic_pays(self->count, value_count) && KEYED(prepare_arithmetic)(self)) {
    self->method = BY_ARITHMETIC;
  } else if (lookup_pays(self->count, value_count)) {
    KEYED(prepare_lookup)(self);
    self->method = BY_LOOKUP;
  }
}

static void locate_by_bisection(const locator *self, uint32_t *ranks, const key *keys,
                                size_t count) {
  uint32_t spans[PADDED_BLOCK];
  for (size_t i = 0; i < count; i += 4) {
    wasm_v128_store(ranks + i, wasm_u32x4_splat(0));
    wasm_v128_store(spans + i, wasm_u32x4_splat(self->count));
  }
  if (self->count > 0) KEYED(bisect)(self->thresholds, ranks, spans, keys, count, self->count);
}

static void locate_by_comparison(const locator *self, uint32_t *ranks, const key *wide,
                                 const key *reals, size_t count) {
  const bool floating = is_floating(self->type);
  key converted[PADDED_BLOCK];
  for (size_t i = 0; floating && i < count; i += 4) {
    const quad four = wide_to_keys(quad_load(wide + i), true);
    EACH_PART(p) wasm_v128_store(converted + i + p * LANES, four.part[p]);
  }
  const key *keys = floating ? converted : wide;
  if (self->method == BY_LOOKUP) {
    KEYED(locate_by_lookup)(self, ranks, reals, keys, count);
  } else {
    locate_by_bisection(self, ranks, keys, count);
  }
  const quad last_number = quad_splat(floating ? INFINITY_KEY : KEY_MAX);
  const v128_t most = wasm_u32x4_splat(self->count);
  const v128_t base = wasm_u32x4_splat(self->base);
  const v128_t nan_rank = wasm_u32x4_splat(self->nan_rank);
  for (size_t i = 0; i < count; i += 4) {
    const v128_t rank = wasm_i32x4_add(wasm_u32x4_min(wasm_v128_load(ranks + i), most), base);
    const v128_t nan = quad_above(quad_load(keys + i), last_number);
    wasm_v128_store(ranks + i, wasm_u32x4_max(rank, nan & nan_rank));
  }
}

void KEYED(locate)(const locator *self, uint32_t *ranks, const void *values, size_t count) {
  KEYED(locate_and_tally)(self, ranks, values, count, NULL, 0);
}

void KEYED(locate_and_tally)(const locator *self, uint32_t *ranks, const void *values, size_t count,
                             uint64_t *counts, size_t sub_stride) {
  const dtype type = self->type;
  key buffers[2][PADDED_BLOCK];
  const size_t block =
      self->method == BY_ARITHMETIC && type == WIDE_TYPE(true) ? LONG_BLOCK : BLOCK;
  for (size_t start = 0; start < count; start += block) {
    const size_t length = min_size(block, count - start);
    const key *wide = KEYED(to_wide)(buffers[0], element_at(values, start, type), length, type);
    const key *reals =
        self->method == BY_BISECTION ? NULL : KEYED(to_reals)(self, buffers[1], wide, length);
    if (self->method == BY_ARITHMETIC) {
      KEYED(locate_by_arithmetic)(self, ranks, wide, reals, length, counts, sub_stride);
    } else {
      locate_by_comparison(self, ranks, wide, reals, length);
      if (counts) tally(counts, sub_stride, ranks, length);
    }
    if (!counts) ranks += block;
  }
}
