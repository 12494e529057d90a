// Exact conversions between decimals and doubles.
#include "core/lanes.h"

enum {
  // The most factors of five that fit a word.
  FIVES_PER_WORD = 13,
  // No double needs a larger power of ten, or a smaller, with up to 19 digits.
  MAX_SCALE = 345,
  // 256 bits, three more words of precision, and a word for each step of scaling.
  MAX_WORDS = 8 + 3 + MAX_SCALE / FIVES_PER_WORD + 1,
  // 10^22 is the last power of ten that a double holds.
  MAX_EXACT_SCALE = 22,
};

// An unsigned integer, with its lowest word first.
typedef struct {
  uint32_t words[MAX_WORDS];
  size_t length;
} natural;

static void multiply(natural *n, uint32_t factor) {
  uint64_t carry = 0;
  for (size_t i = 0; i < n->length; i++) {
    carry += (uint64_t)n->words[i] * factor;
    n->words[i] = (uint32_t)carry;
    carry >>= 32;
  }
  if (carry) n->words[n->length++] = (uint32_t)carry;
}

__attribute__((noinline)) static void trim(natural *n) {
  while (n->length && !n->words[n->length - 1]) n->length--;
}

// Gives the remainder.
static uint32_t divide(natural *n, uint32_t divisor) {
  uint64_t rest = 0;
  for (size_t i = n->length; i--;) {
    rest = rest << 32 | n->words[i];
    n->words[i] = (uint32_t)(rest / divisor);
    rest -= (uint64_t)n->words[i] * divisor;
  }
  trim(n);
  return (uint32_t)rest;
}

// Multiplies by a power of 2 or 5, and gives whether that dropped a fraction.
static bool scale_by(natural *n, uint32_t base, int exponent) {
  bool inexact = false;
  for (int left = exponent < 0 ? -exponent : exponent; left > 0;) {
    uint32_t power = 1;
    for (; left > 0 && power <= UINT32_MAX / base; left--) power *= base;
    if (exponent > 0) {
      multiply(n, power);
    } else {
      inexact |= divide(n, power) != 0;
    }
  }
  return inexact;
}

double round_to_double(uint64_t bits, int exponent) {
  // A subnormal has fewer than 53 digits.
  const int drop = exponent + 11 < -1074 ? -1074 - exponent : 11;
  if (drop > 64) return 0;
  if (exponent + 63 > 1023) return INFINITY;
  const uint64_t kept = bits >> 1 >> (drop - 1);
  const uint64_t dropped = bits << (64 - drop);
  // The leading bit adds the last 1 to the exponent field, as does a carry.
  const uint64_t field = (uint64_t)(exponent + drop + 1074) << 52;
  const uint64_t result = field + kept + ((dropped | (kept & 1)) > (uint64_t)1 << 63);
  double value;
  memcpy(&value, &result, sizeof value);
  return value;
}

dyadic to_dyadic(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  const int field = (int)(bits >> 52 & 0x7ff);
  const uint64_t size = (bits & (((uint64_t)1 << 52) - 1)) | (uint64_t)(field > 0) << 52;
  const int zeros = __builtin_ctzll(size);
  return (dyadic){size >> zeros, (field > 0 ? field : 1) - 1075 + zeros};
}

// The double nearest to n * 2^exponent, or to a little more if `inexact`. Needs three words.
static double rounded(const natural *n, int exponent, bool inexact) {
  const uint32_t *top = n->words + n->length - 3;
  for (const uint32_t *word = n->words; word < top; word++) inexact |= *word != 0;
  const int zeros = __builtin_clz(top[2]);
  const uint64_t low = (uint64_t)top[0] << zeros;
  const uint64_t high = ((uint64_t)top[2] << 32 | top[1]) << zeros | low >> 32;
  exponent += 32 * (int)(n->length - 2) - zeros;
  return round_to_double(high | (inexact || (uint32_t)low), exponent);
}

static double nearest_double(const uint32_t *words, size_t width, int scale) {
  const bool negative = words[width - 1] >> 31;
  // Zeros below the integer keep three words in the quotient, since each division takes under one.
  const size_t below = 3 + (scale > 0 ? (size_t)scale / FIVES_PER_WORD : 0);
  natural n = {.length = below + width};
  uint64_t carry = negative;
  for (size_t i = 0; i < width; i++, carry >>= 32) {
    carry += negative ? ~words[i] : words[i];
    n.words[below + i] = (uint32_t)carry;
  }
  trim(&n);
  if (!n.length) return 0;
  const bool inexact = scale_by(&n, 5, -scale);
  const double size = rounded(&n, -32 * (int)below - scale, inexact);
  return negative ? -size : size;
}

// Whether a double holds the integer exactly. If so, it is in `value`.
INLINE bool is_small(int64_t *value, const uint32_t *words, size_t width) {
  *value = width == 1 ? (int32_t)words[0] : (int64_t)((uint64_t)words[1] << 32 | words[0]);
  uint32_t excess = 0;
#pragma clang loop vectorize(disable)
  for (size_t i = 2; i < width; i++) excess |= words[i] ^ (*value < 0 ? UINT32_MAX : 0);
  return !excess && (uint64_t)*value + (1ULL << 53) < 1ULL << 54;
}

static double power_of_ten(int exponent) {
  double power = 1;
  for (int i = 0; i < exponent; i++) power *= 10;
  return power;
}

void from_decimals(double *out, const uint32_t *words, size_t count, size_t width, int scale) {
  const bool exact_divisor = scale >= 0 && scale <= MAX_EXACT_SCALE;
  const double divisor = power_of_ten(exact_divisor ? scale : 0);
  for (size_t i = 0; i < count; i++, words += width) {
    int64_t small;
    // One division of two exact doubles rounds once.
    out[i] = exact_divisor && is_small(&small, words, width) ? (double)small / divisor
                                                             : nearest_double(words, width, scale);
  }
}

double from_decimal(decimal value) {
  const int size = value.exponent < 0 ? -value.exponent : value.exponent;
  const uint32_t words[2] = {(uint32_t)value.digits, (uint32_t)((uint64_t)value.digits >> 32)};
  int64_t small;
  if (size > MAX_EXACT_SCALE || !is_small(&small, words, 2)) {
    return nearest_double(words, 2, value.exponent < -MAX_SCALE ? MAX_SCALE : -value.exponent);
  }
  return value.exponent < 0 ? (double)small / power_of_ten(size)
                            : (double)small * power_of_ten(size);
}

decimal to_decimal(double value, int digit_count) {
  const dyadic exact = to_dyadic(value);
  const int top = exact.exponent + 63 - __builtin_clzll(exact.odd);
  // That of a digit past those that are wanted, or of the one after it.
  int exponent = (int)floor(top * 0.30102999566398120) - digit_count;
  natural n = {{(uint32_t)exact.odd, (uint32_t)(exact.odd >> 32)}, 2};
  const int twos = exact.exponent - exponent;
  // Each multiplication comes before any division.
  if (twos > 0) scale_by(&n, 2, twos);
  scale_by(&n, 5, -exponent);
  if (twos < 0) scale_by(&n, 2, twos);
  uint64_t digits = (uint64_t)n.words[1] * (n.length > 1) << 32 | n.words[0];
  if (digits >= (uint64_t)power_of_ten(digit_count + 1)) {
    digits /= 10;
    exponent++;
  }
  const int64_t nearest = (int64_t)((digits + 5) / 10);
  return (decimal){value < 0 ? -nearest : nearest, exponent + 1};
}
