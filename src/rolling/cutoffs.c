// A stamp is outside a window if it lies a whole span back: either exactly, as a binary number, or
// as the decimals that the stamps and the span are written in. So 0.1 is 0.2 back from 0.3,
// although the doubles differ by less, and stamps in 1/256ths are still exact.
#include "rolling/cutoffs.h"

#include "core/lanes.h"

#define F64(operation) wasm_f64x2_##operation

// 10^22 is the last power of ten that a double holds.
static const double MAX_SCALE = 1e22;

// Decimals as whole numbers of ticks, for each of two stamps.
typedef struct {
  v128_t binades;  // The grid suits numbers below twice this power of two.
  v128_t scale;  // Ticks in 1: a power of ten, or NaN where stamps are too large to have decimals.
  v128_t span;   // In ticks, rounded up.
  v128_t splitter;  // With which round_to_type rounds to the stamps' type.
} decimal_grid;

// Doubles give up a bit, so that a stamp times its scale always rounds to the right tick.
static int significant_bits(dtype type) {
  return type == DTYPE_FLOAT64 ? 52 : type == DTYPE_FLOAT32 ? 24 : type == DTYPE_FLOAT16 ? 11 : 8;
}

// The finest grid on which a stamp stands for at most one decimal.
static decimal_grid grid_for(const br_rolling *self, v128_t binades) {
  const double max_ticks = (double)(1ULL << significant_bits(self->stamp_type));
  const double span = self->span;
  const double splitter = self->stamp_type == DTYPE_FLOAT64 ? 1 : 0x1p53 / max_ticks + 1;
  double scales[2], spans[2];
  for (size_t lane = 0; lane < 2; lane++) {
    const double bound = 2 * ((const double *)&binades)[lane];
    double scale = bound <= max_ticks ? 1 : NAN;
    while (scale < MAX_SCALE && bound * (10 * scale) <= max_ticks) scale *= 10;
    const double ticks = rint(span * scale);
    scales[lane] = scale;
    spans[lane] = ticks + (ticks / scale < span);
  }
  return (decimal_grid){binades, wasm_v128_load(scales), wasm_v128_load(spans),
                        F64(splat)(splitter)};
}

// Veltkamp's splitting: rounds to 53 - s bits, if `splitter` is 2^s + 1. With 1, it changes
// nothing.
INLINE v128_t round_to_type(v128_t values, v128_t splitter) {
  const v128_t scaled = F64(mul)(values, splitter);
  return F64(sub)(scaled, F64(sub)(scaled, values));
}

// The stamps a span before `now`, in decimal arithmetic; NaN where `now` is not a short decimal.
INLINE v128_t decimals_back(decimal_grid *grid, const br_rolling *self, v128_t now) {
  const v128_t below_zero = F64(pmin)(now, F64(const_splat)(0));
  const v128_t largest = F64(pmax)(now, F64(sub)(F64(splat)(self->span), below_zero));
  const v128_t binades = largest & F64(const_splat)(INFINITY);
  if (wasm_v128_any_true(binades ^ grid->binades)) *grid = grid_for(self, binades);
  const v128_t ticks = F64(nearest)(F64(mul)(now, grid->scale));
  const v128_t written = round_to_type(F64(div)(ticks, grid->scale), grid->splitter);
  const v128_t back = F64(div)(F64(sub)(ticks, grid->span), grid->scale);
  return round_to_type(back, grid->splitter) | F64(ne)(written, now);
}

static void find_real_cutoffs(const br_rolling *self, int64_t *cutoffs, const int64_t *stamps,
                              size_t count) {
  const v128_t zero = F64(const_splat)(0);
  const v128_t span = F64(splat)(self->span);
  const bool has_whole_span = self->span == floor(self->span);
  decimal_grid grid = {.binades = wasm_i64x2_const_splat(-1)};
  for (size_t i = 0; i < count; i += 2) {
    const v128_t keys = wasm_v128_load(stamps + i);
    const v128_t now = wasm_i64x2_abs(keys) | (keys & F64(const_splat)(-0.0));
    // An infinite span reaches all the way back, even from an infinite stamp.
    v128_t back = F64(pmax)(F64(const_splat)(-INFINITY), F64(sub)(now, span));
    // The subtraction's error, by Knuth's two-sum. It is NaN if there is an infinity.
    const v128_t span_part = F64(sub)(now, back);
    const v128_t error =
        F64(add)(F64(sub)(now, F64(add)(back, span_part)), F64(sub)(span_part, span));
    v128_t back_is_outside = F64(ge)(error, zero);
    if (!has_whole_span || !wasm_i64x2_all_true(F64(eq)(now, F64(nearest)(now)))) {
      const v128_t decimal = decimals_back(&grid, self, now);
      back_is_outside |= F64(ge)(decimal, back);
      back = F64(pmax)(back, decimal);
    }
    const v128_t negative = F64(lt)(back, zero);
    const v128_t back_keys = wasm_i64x2_sub(F64(abs)(back) ^ negative, negative);
    // A set mask is -1, and the next key is the next double.
    wasm_v128_store(cutoffs + i, wasm_i64x2_sub(back_keys, back_is_outside));
  }
}

void find_cutoffs(const br_rolling *self, int64_t *cutoffs, const int64_t *stamps, size_t count) {
  if (is_floating(self->stamp_type)) {
    find_real_cutoffs(self, cutoffs, stamps, count);
    return;
  }
  const uint64_t gap = self->widest_gap;
  const int64_t lowest = (int64_t)(gap ^ (uint64_t)INT64_MIN);
  for (size_t i = 0; i < count; i++) {
    cutoffs[i] = (int64_t)((uint64_t)(stamps[i] > lowest ? stamps[i] : lowest) - gap);
  }
}
