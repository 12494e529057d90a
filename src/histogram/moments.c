// Sums of powers, for the rules that choose a bin width from the spread and the skew.
//
// Each term is rounded to a fixed point and summed as an integer. The sums, and so the bins, then
// do not depend on the order of the rows or on how they were split.
#include "histogram/counting.h"

__extension__ typedef __int128 fixed;

enum { POWERS = 3 };

// A term is at most 1, and is held as two digits of this many units. 2^53 terms fit 128 bits.
#define DIGIT 0x1p36

typedef struct {
  br_reduction base;
  struct {
    double centre;
    double scale;
    double reach;  // A power of two that no scaled distance from the centre exceeds.
  } terms;
  fixed sums[POWERS];
  bool has_fraction;
} moments;

// Rounds to a multiple of `unit`.
INLINE v128_t rounded(v128_t two, double unit) {
  const v128_t magic = wasm_f64x2_splat(0x1.8p52 * unit);
  return wasm_f64x2_sub(wasm_f64x2_add(two, magic), magic);
}

// Only a plan with false terms could make a sum that no block can have.
static int64_t units_in(v128_t two, double unit) {
  const double sum = (wasm_f64x2_extract_lane(two, 0) + wasm_f64x2_extract_lane(two, 1)) / unit;
  return fabs(sum) <= BLOCK * DIGIT ? (int64_t)sum : 0;
}

// Sums of a block's digits are exact in a double.
static void add_block(moments *self, double *values, size_t count) {
  const v128_t scale = wasm_f64x2_splat(self->terms.scale);
  const v128_t centre = wasm_f64x2_splat(self->terms.centre * self->terms.scale);
  const v128_t shrink = wasm_f64x2_splat(1 / self->terms.reach);
  v128_t high[POWERS] = {0};
  v128_t low[POWERS] = {0};
  for (size_t i = 0; i < count && !self->has_fraction; i++)
    self->has_fraction = values[i] != trunc(values[i]);
  values[count] = self->terms.centre;
  for (size_t i = 0; i < count; i += 2) {
    // Scaled before the subtraction, which could otherwise overflow.
    const v128_t scaled = wasm_f64x2_mul(wasm_v128_load(values + i), scale);
    const v128_t distance = wasm_f64x2_mul(wasm_f64x2_sub(scaled, centre), shrink);
    v128_t term = distance;
    UNROLL for (size_t power = 0; power < POWERS; power++) {
      const v128_t first = rounded(term, 1 / DIGIT);
      const v128_t second = rounded(wasm_f64x2_sub(term, first), 1 / DIGIT / DIGIT);
      high[power] = wasm_f64x2_add(high[power], first);
      low[power] = wasm_f64x2_add(low[power], second);
      term = wasm_f64x2_mul(term, distance);
    }
  }
  UNROLL for (size_t power = 0; power < POWERS; power++) {
    self->sums[power] +=
        units_in(high[power], 1 / DIGIT) * (fixed)DIGIT + units_in(low[power], 1 / DIGIT / DIGIT);
  }
}

static void feed(br_reduction *base, const rows *batch) {
  const dtype type = base->base.type;
  double block[PADDED_BLOCK];
  for (size_t start = 0; start < batch->count; start += BLOCK) {
    const size_t length = min_size(BLOCK, batch->count - start);
    to_float64(block, element_at(batch->values, start, type), length, type);
    add_block((moments *)base, block, length);
  }
}

static void finish(br_reduction *base) {
  const moments *self = (moments *)base;
  double *results = NEW_ARRAY(base->base.arena, double, 2 + POWERS);
  results[0] = (double)base->pass.rows;
  double unit = 1 / DIGIT / DIGIT;
  for (size_t power = 0; power < POWERS; power++) {
    unit *= self->terms.reach;
    results[1 + power] = (double)self->sums[power] * unit;
  }
  results[1 + POWERS] = self->has_fraction;
  base->results[0] = (br_array){results, 2 + POWERS};
}

static void write_plan(const br_reduction *base, writer *plan) {
  const moments *self = (const moments *)base;
  put_bytes(plan, &self->terms, sizeof self->terms);
}

static void read_plan(br_reduction *base, reader *plan) {
  moments *self = (moments *)base;
  take_into(plan, &self->terms, sizeof self->terms);
}

static void write_partial(br_reduction *base, writer *partial) {
  const moments *self = (moments *)base;
  put_bytes(partial, self->sums, sizeof self->sums);
  put_number(partial, self->has_fraction);
}

static void merge(br_reduction *base, reader *partial, uint64_t row_count) {
  moments *self = (moments *)base;
  const fixed most = (fixed)row_count * 2 * (fixed)DIGIT * (fixed)DIGIT;
  fixed sums[POWERS];
  take_into(partial, sums, sizeof sums);
  self->has_fraction |= take_number(partial, 1);
  for (size_t power = 0; power < POWERS; power++) {
    expect(sums[power] >= -most && sums[power] <= most);
    self->sums[power] += sums[power];
  }
}

static const steps moments_steps = {.size = sizeof(moments), .feed = feed, .finish = finish};

const codec moments_codec = {.name = "moments",
                             .steps = &moments_steps,
                             .write_plan = write_plan,
                             .read_plan = read_plan,
                             .write_partial = write_partial,
                             .merge = merge};

br_reduction *begin_moments(br_arena *arena, dtype type, double least, double most, double centre,
                            double scale) {
  moments *self = new_reduction(arena, &moments_steps, type, 0);
  int exponent;
  (void)frexp(fmax(fabs(most * scale - centre * scale), fabs(least * scale - centre * scale)),
              &exponent);
  self->terms.centre = centre;
  self->terms.scale = scale;
  self->terms.reach = ldexp(1, exponent);
  return &self->base;
}
