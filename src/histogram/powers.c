// Powers and logarithms from square roots and arithmetic alone. Engines and C libraries disagree on
// the last digit of pow, and histograms from different machines must have equal edges to merge.
#include <float.h>

#include "histogram/edges.h"

// A number with twice a double's digits, as a sum of two.
typedef struct {
  double large;
  double small;
} pair;

// An exponent's later binary digits would not show in a pair.
enum { EXPONENT_DIGITS = 112 };

INLINE pair sum_of(double large, double small) {
  const double sum = large + small;
  return (pair){sum, small - (sum - large)};
}

// The first half of a double's digits, whose products are exact.
INLINE double leading_half(double value) {
  const double scaled = value * (0x1p27 + 1);
  return scaled - (scaled - value);
}

INLINE pair times(pair left, pair right) {
  const double a = left.large;
  const double b = right.large;
  const double a1 = leading_half(a);
  const double b1 = leading_half(b);
  const double product = a * b;
  const double error = a1 * b1 - product + a1 * (b - b1) + (a - a1) * b1 + (a - a1) * (b - b1);
  return sum_of(product, error + a * right.small + left.small * b);
}

static pair over(pair a, pair b) {
  const double guess = a.large / b.large;
  const pair back = times((pair){guess, 0}, b);
  return sum_of(guess, (a.large - back.large - back.small + a.small) / b.large);
}

static pair square_root(pair square) {
  // Keeps the product below from overflowing or underflowing.
  const double scale = square.large > 1e200 ? 0x1p-100 : square.large < 1e-200 ? 0x1p100 : 1;
  const double scaled = square.large * scale * scale;
  const double guess = sqrt(scaled);
  const pair back = times((pair){guess, 0}, (pair){guess, 0});
  const double rest = scaled - back.large - back.small + square.small * scale * scale;
  return sum_of(guess / scale, rest / (2 * guess) / scale);
}

// Raises each to part / whole, which is at most 1, as a product of roots: one for each binary digit
// of the exponent. Two take no longer than one, since each root waits for the last.
static void raise_both(pair bases[2], double part, double whole) {
  pair roots[2] = {bases[0], bases[1]};
  bases[0] = bases[1] = (pair){1, 0};
  for (int digit = 0; digit < EXPONENT_DIGITS && part > 0; digit++) {
    const bool is_set = part >= whole;
    for (size_t i = 0; i < 2; i++) {
      if (is_set) bases[i] = times(bases[i], roots[i]);
      roots[i] = square_root(roots[i]);
    }
    part = 2 * (is_set ? part - whole : part);
  }
}

double cube_root(double value, bool inverse) {
  pair powers[2] = {{value, 0}, {1, 0}};
  // NumPy takes the power to the double nearest a third.
  raise_both(powers, 1.0 / 3, 1);
  return (inverse ? over((pair){1, 0}, powers[0]) : powers[0]).large;
}

double binary_log(double value) {
  int exponent;
  const double mantissa = 2 * frexp(value, &exponent);
  // The series of atanh, whose terms shrink ninefold or faster.
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int odd = 35; odd > 0; odd -= 2) sum = 1.0 / odd + sum * ratio * ratio;
  return exponent - 1 + 2 * ratio * sum * 1.4426950408889634;
}

enum {
  SNAPPED_DIGITS = 9,
  // Beyond this, nobody reads the edges, and snapping them would be most of the work.
  MAX_SNAPPED_BINS = 65536,
};

// A short decimal if one lies within rounding error: 0.1, not 0.09999999999999999. `unit` is that
// of its last digit or a tenth of it, and rises with the edges.
static double snapped(double edge, double *unit) {
  if (edge > *unit * 1e10)
    *unit = from_decimal((decimal){1, to_decimal(edge, 1).exponent - SNAPPED_DIGITS});
  // Most edges are plainly no such decimal.
  const double units = edge / *unit;
  if (edge > 1e-290 && fabs(units - nearbyint(units)) > 0.001) return edge;
  const double round = from_decimal(to_decimal(edge, SNAPPED_DIGITS));
  return fabs(round - edge) <= 2 * DBL_EPSILON * edge ? round : edge;
}

void log_edges(double *edges, double lo, double hi, uint32_t bins, double least_step) {
  // Stepping through the edges' square roots keeps every product within range.
  pair root = square_root((pair){lo, 0});
  pair ends[2] = {root, square_root((pair){hi, 0})};
  raise_both(ends, 1, bins);
  const pair step = over(ends[1], ends[0]);
  double unit = 0;
  edges[0] = lo;
  for (size_t k = 1; k < bins; k++) {
    root = times(root, step);
    const double edge = fmin(fmax(times(root, root).large, edges[k - 1] + least_step), DBL_MAX);
    edges[k] = bins <= MAX_SNAPPED_BINS ? snapped(edge, &unit) : edge;
  }
  edges[bins] = hi;
}
