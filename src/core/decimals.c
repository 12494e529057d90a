// Arrow's decimals as the nearest doubles.
#include "core/lanes.h"

enum {
  // The most factors of five that fit a word.
  FIVES_PER_WORD = 13,
  // 256 bits, three more words of precision, and a word for each step of scaling.
  MAX_WORDS = 8 + 3 + MAX_DECIMAL_SCALE / FIVES_PER_WORD + 1,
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

static void trim(natural *n) {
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

static uint32_t power_of_five(int exponent) {
  uint32_t power = 1;
  for (int i = 0; i < exponent && i < FIVES_PER_WORD; i++) power *= 5;
  return power;
}

// The double nearest to n * 2^exponent, or to a little more if `inexact`. Needs three words.
static double rounded(const natural *n, int exponent, bool inexact) {
  const uint32_t *top = n->words + n->length - 3;
  for (const uint32_t *word = n->words; word < top; word++) inexact |= *word != 0;
  const int zeros = __builtin_clz(top[2]);
  const uint64_t low = (uint64_t)top[0] << zeros;
  const uint64_t high = ((uint64_t)top[2] << 32 | top[1]) << zeros | low >> 32;
  exponent += 32 * (int)(n->length - 2) - zeros;
  const uint64_t power_bits = (uint64_t)(1023 + exponent) << 52;
  double power;
  memcpy(&power, &power_bits, sizeof power);
  // The last of 64 bits stands for all that follow, which is all that rounding to 53 needs.
  return (double)(high | (inexact || (uint32_t)low)) * power;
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
  bool inexact = false;
  for (int left = scale; left > 0; left -= FIVES_PER_WORD) {
    inexact |= divide(&n, power_of_five(left)) != 0;
  }
  for (int left = -scale; left > 0; left -= FIVES_PER_WORD) multiply(&n, power_of_five(left));
  const double size = rounded(&n, -32 * (int)below - scale, inexact);
  return negative ? -size : size;
}

// Whether a double holds the integer exactly. If so, it is in `value`.
INLINE bool is_small(int64_t *value, const uint32_t *words, size_t width) {
  *value = width == 1 ? (int32_t)words[0] : (int64_t)((uint64_t)words[1] << 32 | words[0]);
  uint32_t excess = 0;
  for (size_t i = 2; i < width; i++) excess |= words[i] ^ (*value < 0 ? UINT32_MAX : 0);
  return !excess && (uint64_t)*value + (1ULL << 53) < 1ULL << 54;
}

void from_decimals(double *out, const uint32_t *words, size_t count, size_t width, int scale) {
  const bool exact_divisor = scale >= 0 && scale <= MAX_EXACT_SCALE;
  double divisor = 1;
  for (int i = 0; exact_divisor && i < scale; i++) divisor *= 10;
  for (size_t i = 0; i < count; i++, words += width) {
    int64_t small;
    // One division of two exact doubles rounds once.
    out[i] = exact_divisor && is_small(&small, words, width) ? (double)small / divisor
                                                             : nearest_double(words, width, scale);
  }
}
