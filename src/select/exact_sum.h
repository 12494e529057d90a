// Exact sums of weights, in a long fixed-point accumulator: an array of 32-bit digits, the lowest
// first. They do not depend on the order of the rows, or on how those were split.
#ifndef EXACT_SUM_H
#define EXACT_SUM_H

#include "core/lanes.h"

// A digit's place counts from 2^-1088, which is below the lowest bit of any double.
enum {
  DIGIT_BITS = 32,
  UNITS_PLACE = 34,
  UNITS_BIT = UNITS_PLACE * DIGIT_BITS,
  LOWEST_BIT = UNITS_BIT - 1074,
  FRACTION_BITS = 52,
  // Enough for the sum of 2^64 of the largest doubles.
  PLACES = UNITS_PLACE + 1024 / DIGIT_BITS + 2,
  // No digit_span is wider.
  MAX_PLACES = PLACES + 2,
};

typedef uint32_t digit;

// A double that is not negative, as mantissa * 2^(bit - UNITS_BIT).
typedef struct {
  uint64_t mantissa;
  size_t bit;
} decoded;

INLINE decoded decode(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  const size_t exponent = max_size(1, (size_t)(bits >> FRACTION_BITS)) - 1;
  return (decoded){bits - ((uint64_t)exponent << FRACTION_BITS), exponent + LOWEST_BIT};
}

// The places that a sum has digits for. What is added outside them is lost.
typedef struct {
  size_t lowest;
  size_t width;
} digit_span;

// It holds any whole number of rows.
#define WHOLE_SPAN ((digit_span){UNITS_PLACE, 2})

// Makes room for sums of up to 2^64 digits of that place.
digit_span span_with(digit_span so_far, size_t place);
digit_span span_of_weights(const double *weights, size_t count);

void add_at_place(digit *sum, digit_span of, size_t place, uint64_t addend);
// Weights are positive and finite.
void add_to_sum(digit *sum, digit_span of, const double *weights, size_t count);
bool exceeds(const digit *a, const digit *b, digit_span of);
// The whole part of a sum, or UINT64_MAX if that is larger.
uint64_t whole_part(const digit *sum, digit_span of);
// The largest sum whose share of a positive total, rounded to a double, is below q; or 0.
void sum_below_share(digit *out, const digit *total, digit_span of, double q);

#endif
