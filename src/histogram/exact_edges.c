// The edges lo + k (hi - lo) / bins, rounded once from their exact values.
#include "search/axis.h"

// With ends that are multiples of 1/256 and numerators under 2^48 of those, lo * (bins - k) +
// hi * k is exact in a double. Its quotient is then never so near a float32 tie or an integer that
// rounding it to a double first could matter.
bool br_has_short_edges(double lo, double hi, uint32_t bins) {
  return trunc(lo * 256) == lo * 256 && trunc(hi * 256) == hi * 256 &&
         (fabs(lo) + fabs(hi)) * bins < 0x1p40;
}

static size_t short_edges(void *edges, double lo, double hi, uint32_t bins, dtype type) {
  const double span = hi - lo;
  const v128_t magic = wasm_f64x2_splat(0x1.8p52);
  v128_t numerators = wasm_f64x2_make(lo * bins + span, lo * bins + 2 * span);
  for (size_t i = 0; i + 1 < bins; i += 2) {
    v128_t two = wasm_f64x2_div(numerators, wasm_f64x2_splat(bins));
    numerators = wasm_f64x2_add(numerators, wasm_f64x2_splat(2 * span));
    if (type == DTYPE_FLOAT32) {
      wasm_v128_store64_lane((float *)edges + i, wasm_f32x4_demote_f64x2_zero(two), 0);
      continue;
    }
    if (type == DTYPE_UINT64) two = wasm_f64x2_pmax(two, wasm_f64x2_splat(0));
    if (type != DTYPE_FLOAT64) {
      two = wasm_i64x2_sub(wasm_f64x2_add(wasm_f64x2_ceil(two), magic), magic);
    }
    wasm_v128_store((uint64_t *)edges + i, two);
  }
  return bins - 1;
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

// The bits of the nearest float that has `digits` significant bits and subnormals in units of
// 2^least. The number has more bits than that, unless it is 0.
static uint64_t nearest_float(long_number number, int exponent, int digits, int least, int width) {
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
  const int unit = exponent + 64 * (int)top - lead + 1;

  const int drop = unit + 63 - digits < least ? least - unit : 63 - digits;
  if (drop > 63) return 0;
  const uint64_t half = (uint64_t)1 << (drop - 1);
  const uint64_t rounded = (size + half - 1 + (size >> drop & 1)) >> drop;
  // The leading bit of `rounded` adds the last 1 to the exponent field, as does a carry.
  const uint64_t infinite_field = ((uint64_t)1 << (width - digits)) - 1;
  const uint64_t field = (uint64_t)(unit + drop - least);
  const uint64_t bits = field + 1 >= infinite_field ? infinite_field << (digits - 1)
                                                    : (field << (digits - 1)) + rounded;
  return bits | (flip & (uint64_t)1 << (width - 1));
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

static size_t long_edges(void *edges, uint64_t *position, const uint64_t *step, size_t limbs,
                         int exponent, uint32_t remainder, uint32_t bins, dtype type) {
  uint32_t owed = 0;
  for (size_t k = 0; k + 1 < bins; k++) {
    owed += remainder;
    uint64_t carry = owed >= bins;
    owed -= carry ? bins : 0;
    for (size_t i = 0; i < limbs; i++) {
      const uint64_t sum = position[i] + step[i];
      position[i] = sum + carry;
      carry = (sum < step[i]) | (position[i] < sum);
    }
    const long_number edge = {position, limbs, owed != 0};
    if (type == DTYPE_FLOAT32) {
      ((uint32_t *)edges)[k] = (uint32_t)nearest_float(edge, exponent, 24, -149, 32);
    } else if (type == DTYPE_FLOAT64) {
      ((uint64_t *)edges)[k] = nearest_float(edge, exponent, 53, -1074, 64);
    } else if (!ceiling((uint64_t *)edges + k, edge, (size_t)-exponent / 64, type == DTYPE_INT64)) {
      return k;
    }
  }
  return bins - 1;
}

// A float edge may round onto or past an end, and the ends come first.
static void clamp_to_ends(const br_axis *axis, bound lo, bound hi) {
  const dtype type = axis->type;
  int64_t first;
  int64_t last;
  BY_KEYS(type, threshold_of, &first, type, lo, true);
  BY_KEYS(type, threshold_of, &last, type, hi, false);
  for (size_t i = 0; i < axis->threshold_count && key_at(axis->thresholds, i, type) < first; i++) {
    set_key(axis->thresholds, i, type, first);
  }
  for (size_t i = axis->threshold_count; i-- > 0 && key_at(axis->thresholds, i, type) > last;) {
    set_key(axis->thresholds, i, type, last);
  }
}

br_axis *br_exact_axis(br_arena *arena, dtype type, double lo, double lo_rest, double hi,
                       double hi_rest, uint32_t bins, uint64_t *start, const uint64_t *step,
                       size_t limbs, int exponent, uint32_t remainder, double value_count) {
  br_axis *axis = new_axis(arena, type, bins - 1);
  axis->bins = axis->nan_slot = bins;
  // Integers are compared with an edge rounded up; those past the largest integer are left out.
  const dtype edge_type = type == DTYPE_FLOAT64 || type == DTYPE_UINT64 ? type
                          : is_floating(type)                           ? DTYPE_FLOAT32
                                                                        : DTYPE_INT64;
  void *mark = br_mark(arena);
  void *edges = br_alloc(arena, (double)(bins - 1) * (double)element_size(edge_type));
  const size_t count =
      start ? long_edges(edges, start, step, limbs, exponent, remainder, bins, edge_type)
            : short_edges(edges, lo, hi, bins, edge_type);
  add_edges(axis, edges, count, edge_type, false);
  br_release(arena, mark);
  if (is_floating(type)) clamp_to_ends(axis, (bound){lo, lo_rest}, (bound){hi, hi_rest});
  return complete_axis(axis, value_count);
}
