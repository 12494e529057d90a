// The edges lo + k (hi - lo) / bins, rounded once from their exact values: by one division where
// its operands are exact doubles, and otherwise by multi-word addition.
#include "histogram/edges.h"

enum {
  MAX_PLACES = 12,
  // An edge other than 0 is at least 2^-24 of the ends' last bit, and must still fill more than a
  // word.
  GUARD_BITS = 96,
  // From the largest double down to the smallest, with those bits and two words to spare.
  MAX_LIMBS = (1024 + 1074 + GUARD_BITS) / 64 + 3,
};

bool read_decimals(scaled_range *out, double lo, double hi, bool are_float32) {
  const double size = fmax(fabs(lo), fabs(hi));
  const double limit = (are_float32 ? 1e6 : 1e8) - 0.5;
  // Any decimal that has fewer places can be written with the most that the digits allow.
  double scale = 1;
  for (int places = 0; places < MAX_PLACES && size * scale * 10 < limit; places++) scale *= 10;
  *out = (scaled_range){nearbyint(lo * scale), nearbyint(hi * scale), scale};
  if (!(size < limit)) return false;
  if (are_float32) return (float)(out->lo / scale) == lo && (float)(out->hi / scale) == hi;
  return out->lo / scale == lo && out->hi / scale == hi;
}

// The ends' binary digits lie from 2^finest up to below 2^top.
typedef struct {
  int finest;
  int top;
} digit_span;

static digit_span digits_of(range ends) {
  digit_span span = {ends.rests ? 0 : INT32_MAX, INT32_MIN};
  const double both[] = {ends.lo, ends.hi};
  for (size_t i = 0; i < 2; i++) {
    if (both[i] == 0) continue;
    const dyadic exact = to_dyadic(both[i]);
    const int top = exact.exponent + 64 - __builtin_clzll(exact.odd);
    if (exact.exponent < span.finest) span.finest = exact.exponent;
    if (top > span.top) span.top = top;
  }
  return span;
}

// Whether lo * (bins - k) + hi * k is exact in a double, with a bit to spare. With `counts_ones` so
// are whole numbers of that size, and then no edge is so near one that it could be rounded onto it.
__attribute__((noinline)) static bool has_exact_numerators(scaled_range *out, range ends,
                                                           uint32_t bins, bool counts_ones) {
  if (ends.rests) return false;
  if (read_decimals(out, ends.lo, ends.hi, false)) return true;
  *out = (scaled_range){ends.lo, ends.hi, 1};
  const digit_span span = digits_of(ends);
  const int top = span.top + 33 - __builtin_clz(bins);
  // A quotient must not underflow onto 0.
  if (counts_ones && span.finest < -1000) return false;
  return top < 1023 && top - (counts_ones && span.finest > 0 ? 0 : span.finest) <= 52;
}

static void divide_edges(double *edges, scaled_range ends, uint32_t bins) {
  const double span = ends.hi - ends.lo;
  v128_t numerators = wasm_f64x2_make(ends.lo * bins, ends.lo * bins + span);
  for (size_t k = 0; k <= bins; k += 2) {
    wasm_v128_store(edges + k, wasm_f64x2_div(numerators, wasm_f64x2_splat(ends.scale * bins)));
    numerators = wasm_f64x2_add(numerators, wasm_f64x2_splat(2 * span));
  }
}

// A long number rounded down, and whether anything was lost.
typedef struct {
  const uint64_t *words;
  size_t limbs;
  bool inexact;
} long_number;

INLINE bool is_negative(long_number number) { return number.words[number.limbs - 1] >> 63; }

INLINE bool any_below(long_number number, size_t limb) {
  bool any = number.inexact;
  for (size_t i = 0; i < limb; i++) any |= number.words[i] != 0;
  return any;
}

// The number has more bits than a word, unless it is 0.
static double nearest_double(long_number number, int exponent) {
  const uint64_t flip = is_negative(number) ? UINT64_MAX : 0;
  size_t top = number.limbs - 1;
  while (top > 0 && number.words[top] == flip) top--;
  if (top == 0) return 0;
  // The first 63 bits of the size. Flipping a negative number gives a size that is short by up to
  // one unit: by exactly one if nothing lies below.
  const uint64_t high = number.words[top] ^ flip;
  const int lead = __builtin_clzll(high);
  const uint64_t next = number.words[top - 1];
  const uint64_t joined = high << lead | (next ^ flip) >> 1 >> (63 - lead);
  const bool rest = any_below(number, top - 1) || next << lead != 0 || (joined ^ flip) & 1;
  const uint64_t size = ((joined >> 1) + (flip && !rest)) | rest;
  const int spare = __builtin_clzll(size);
  const double value = round_to_double(size << spare, exponent + 64 * (int)top - lead + 1 - spare);
  return flip ? -value : value;
}

// Rounds up. False if the result is past the largest integer.
static bool ceiling(uint64_t *out, long_number number, size_t point, bool is_signed) {
  const uint64_t lowest = is_signed ? (uint64_t)1 << 63 : 0;
  const uint64_t whole = number.words[point];
  const uint64_t extension = is_signed && whole >> 63 ? UINT64_MAX : 0;
  bool fits = true;
  for (size_t i = point + 1; i < number.limbs; i++) fits &= number.words[i] == extension;
  if (!fits) {
    *out = lowest;
    return is_negative(number);
  }
  const bool fraction = any_below(number, point);
  *out = whole + fraction;
  return !fraction || *out != lowest;
}

// An edge and the step to the next: little-endian two's complement numbers, in units of 2^exponent.
typedef struct {
  uint64_t position[MAX_LIMBS];
  uint64_t step[MAX_LIMBS];
  size_t limbs;
  int exponent;
  uint32_t bins;
  uint32_t remainder;  // The true step is larger by remainder / bins,
  uint32_t owed;       // and the true edge by owed / bins.
} stepper;

INLINE void add_words(uint64_t *sum, const uint64_t *more, size_t limbs, uint64_t carry) {
  for (size_t i = 0; i < limbs; i++) {
    const uint64_t partial = sum[i] + more[i];
    sum[i] = partial + carry;
    carry = (partial < more[i]) | (sum[i] < partial);
  }
}

static void add_term(const stepper *self, uint64_t *sum, double term) {
  if (term == 0) return;
  const dyadic exact = to_dyadic(term);
  const size_t shift = (size_t)(exact.exponent - self->exponent);
  const uint64_t flip = term < 0 ? UINT64_MAX : 0;
  uint64_t words[MAX_LIMBS];
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < self->limbs; i++) {
    const uint64_t above = i == shift / 64 + 1 ? exact.odd >> 1 >> (63 - shift % 64) : 0;
    words[i] = (i == shift / 64 ? exact.odd << shift % 64 : above) ^ flip;
  }
  add_words(sum, words, self->limbs, flip & 1);
}

// For integers the exponent is 0 or a negative multiple of 64, and two words lie above the point.
static void start_steps(stepper *self, range ends, uint32_t bins, bool for_integers) {
  const digit_span span = digits_of(ends);
  const int below_point = span.finest < 0 ? (63 - span.finest) / 64 * 64 : 0;
  self->exponent = for_integers ? -below_point : span.finest - GUARD_BITS;
  const int top = for_integers && span.top < 64 ? 64 : span.top;
  self->limbs = (size_t)(top + 2 - self->exponent) / 64 + 1;
  self->bins = bins;
  self->owed = 0;
  for (size_t i = 0; i < self->limbs; i++) self->position[i] = self->step[i] = 0;
  const double *rests = ends.rests;
  for (double lo = ends.lo, hi = ends.hi; lo != 0 || hi != 0; rests += 2) {
    add_term(self, self->position, lo);
    add_term(self, self->step, -lo);
    add_term(self, self->step, hi);
    if (!rests) break;
    lo = rests[0];
    hi = rests[1];
  }
  uint64_t rest = 0;
  for (size_t i = self->limbs; i-- > 0;) {
    const uint64_t high = rest << 32 | self->step[i] >> 32;
    const uint64_t low = high % bins << 32 | (uint32_t)self->step[i];
    self->step[i] = high / bins << 32 | low / bins;
    rest = low % bins;
  }
  self->remainder = (uint32_t)rest;
}

INLINE long_number next_edge(stepper *self) {
  self->owed += self->remainder;
  const bool carries = self->owed >= self->bins;
  self->owed -= carries ? self->bins : 0;
  add_words(self->position, self->step, self->limbs, carries);
  return (long_number){self->position, self->limbs, self->owed != 0};
}

void equal_edges(double *edges, range ends, uint32_t bins) {
  scaled_range scaled;
  if (has_exact_numerators(&scaled, ends, bins, false)) {
    divide_edges(edges, scaled, bins);
  } else {
    stepper steps;
    start_steps(&steps, ends, bins, false);
    for (size_t k = 1; k < bins; k++) edges[k] = nearest_double(next_edge(&steps), steps.exponent);
  }
  // They keep the sign of a zero.
  edges[0] = ends.lo;
  edges[bins] = ends.hi;
}

void add_exact_equal_edges(bin_mapper *mapper, range ends, uint32_t bins) {
  void *mark = br_mark(mapper->arena);
  double *edges = NEW_ARRAY(mapper->arena, double, bins + 1);
  scaled_range scaled;
  if (has_exact_numerators(&scaled, ends, bins, true)) {
    divide_edges(edges, scaled, bins);
    add_edges(mapper, edges + 1, bins - 1, DTYPE_FLOAT64, false, false);
  } else {
    // Each is rounded up, and those past the largest integer are left out.
    const dtype type = mapper->type == DTYPE_UINT64 ? DTYPE_UINT64 : DTYPE_INT64;
    stepper steps;
    start_steps(&steps, ends, bins, true);
    size_t count = 0;
    while (count + 1 < bins && ceiling((uint64_t *)edges + count, next_edge(&steps),
                                       (size_t)-steps.exponent / 64, type == DTYPE_INT64))
      count++;
    add_edges(mapper, edges, count, type, false, false);
  }
  br_release(mapper->arena, mark);
}
