// Edges at round decimals. The arithmetic is on decimal digits, so 0.1 + 0.2 never arises.
#include <float.h>

#include "histogram/edges.h"

// The larger end is given this many digits, which leaves room in an int64 for the edges beyond it.
enum { DIGITS = 18 };

decimal shortest_decimal(double value, bool is_float32) {
  if (value == 0) return (decimal){0, 0};
  // Any decimal of so many digits survives rounding to a normal float, so none shorter need be
  // tried.
  int count = fabs(value) < (is_float32 ? FLT_MIN : DBL_MIN) ? 1 : is_float32 ? FLT_DIG : DBL_DIG;
  decimal found;
  double back;
  do {
    found = to_decimal(value, count++);
    back = from_decimal(found);
  } while ((is_float32 ? (float)back : back) != value && count <= DBL_DECIMAL_DIG);
  for (; found.digits % 10 == 0; found.exponent++) found.digits /= 10;
  return found;
}

static int64_t floor_divide(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

// The exponent of the place above the first digit.
static int magnitude_of(decimal value) {
  if (value.digits == 0) return INT32_MIN;
  for (; value.digits != 0; value.digits /= 10) value.exponent++;
  return value.exponent;
}

// In units of 10^exponent, rounded down.
static int64_t in_units(int64_t digits, int from, int exponent) {
  for (; from > exponent && digits != 0; from--) digits *= 10;
  for (; from < exponent; from++) digits = floor_divide(digits, 10);
  return digits;
}

nice_steps choose_nice_steps(decimal lo, decimal hi, uint32_t bins) {
  const int larger = magnitude_of(lo) > magnitude_of(hi) ? magnitude_of(lo) : magnitude_of(hi);
  // Only an end far smaller than the step is rounded, and outward, which changes no edge.
  decimal step = {1, larger - DIGITS};
  const int64_t low = in_units(lo.digits, lo.exponent, step.exponent);
  const int64_t high = -in_units(-hi.digits, hi.exponent, step.exponent);
  const int64_t least = -floor_divide(low - high, bins);
  int64_t power = 1;
  for (; power <= least / 10; step.exponent++) power *= 10;
  step.digits = power >= least ? 1 : 2 * power >= least ? 2 : 5 * power >= least ? 5 : 10;
  const int64_t first = floor_divide(low, step.digits * power);
  return (nice_steps){first, -floor_divide(-high, step.digits * power) - first, step};
}

double nice_edge(const nice_steps *steps, int64_t k) {
  const double edge =
      from_decimal((decimal){(steps->first + k) * steps->step.digits, steps->step.exponent});
  return fmax(-DBL_MAX, fmin(edge, DBL_MAX));
}
