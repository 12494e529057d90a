// Powers for edges. Engines disagree on the last digit of Math.pow, and histograms made in
// different engines must have equal edges to merge.
#include "lanes.h"

double power(double base, double exponent) { return pow(base, exponent); }

// A decimal of up to nine digits if one lies within rounding error: 100, not 99.99999999999997.
static double snap_to_decimal(double edge) {
  // Powers of ten are exact up to 10^22.
  if (edge < 1e-22 || edge > 1e30) return edge;
  double ten = 1;
  double near;
  if (edge >= 1e9) {
    while (edge / ten >= 1e9) ten *= 10;
    near = rint(edge / ten) * ten;
  } else {
    while (edge * ten < 1e8 && ten < 1e22) ten *= 10;
    near = rint(edge * ten) / ten;
  }
  return fabs(near - edge) <= 2e-14 * edge ? near : edge;
}

void geometric_edges(double *edges, double lo, double hi, size_t bins) {
  const double ratio = hi / lo;
  const bool coarse = ratio - 1 > 1e-9 * (double)bins;
  for (size_t k = 1; k < bins; k++) {
    const double part = (double)k / (double)bins;
    const double edge = isinf(ratio) ? pow(lo, 1 - part) * pow(hi, part) : lo * pow(ratio, part);
    edges[k] = coarse ? snap_to_decimal(edge) : edge;
  }
  edges[0] = lo;
  edges[bins] = hi;
}
