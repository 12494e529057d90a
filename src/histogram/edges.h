// The ways to make edges. Each is the same on every machine, so that histograms can be merged.
#ifndef EDGES_H
#define EDGES_H

#include "search/bin_mapper.h"

// Ends that are numbers or bigints. See br_axis_of_range for `rests`.
typedef struct {
  double lo;
  double hi;
  const double *rests;
} range;

INLINE bound lower_end(range of) { return (bound){of.lo, of.rests ? of.rests[0] : 0}; }

INLINE bound upper_end(range of) { return (bound){of.hi, of.rests ? of.rests[1] : 0}; }

// ---- equal_edges.c: edge k is lo + k (hi - lo) / bins, in exact arithmetic

// Ends as whole numbers of 1 / scale.
typedef struct {
  double lo;
  double hi;
  double scale;
} scaled_range;

// Whether both ends are short decimals: with up to 12 places, and 8 digits or (`are_float32`) 6.
bool read_decimals(scaled_range *out, double lo, double hi, bool are_float32);
// The doubles nearest to edges 0 to `bins`.
void equal_edges(double *edges, range ends, uint32_t bins);
// Adds edges 1 to bins - 1 to a mapper of integers, which are compared with them exactly.
void add_exact_equal_edges(bin_mapper *mapper, range ends, uint32_t bins);

// ---- nice_edges.c

// The shortest decimal that rounds to a double, or to a float32.
decimal shortest_decimal(double value, bool is_float32);

// Edge k is (first + k) * step, for k from 0 to `count`.
typedef struct {
  int64_t first;
  int64_t count;
  decimal step;
} nice_steps;

// The least step of 1, 2 or 5 times a power of ten that spans the range in `bins`.
nice_steps choose_nice_steps(decimal lo, decimal hi, uint32_t bins);
double nice_edge(const nice_steps *steps, int64_t k);

// ---- powers.c

// Edges 0 to `bins` in equal ratios, each at least `least_step` above the one before.
void log_edges(double *edges, double lo, double hi, uint32_t bins, double least_step);
double cube_root(double value, bool inverse);
double binary_log(double value);

#endif
