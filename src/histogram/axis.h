// A histogram's axis: its options, and what has been found in the data where they leave something
// open.
#ifndef AXIS_H
#define AXIS_H

#include "core/reduction.h"
#include "histogram/edges.h"

// What a rule for the number of bins knows of the values in range. Lengths are scaled, so that none
// overflows.
typedef struct {
  int stage;
  bound least;
  bound most;
  double scale;
  double count;
  bool has_fraction;
} rule_state;

struct br_axis {
  br_arena *arena;
  role column;
  dtype type;
  bool narrow;
  closed end;
  spacing spaced;
  double serial;
  // The range, once it is known. Only if it was found may it be widened.
  bool is_given;
  bool is_sought;
  bool has_values;
  bound lo;
  bound hi;
  uint32_t bins;  // 0 until the rule has chosen.
  bin_rule rule;
  rule_state ruling;
  br_array edges;
};

INLINE void check_bins(const br_axis *axis, double bins) {
  if (!(bins <= MAX_BINS)) br_fail(FAULT_TOO_MANY_BINS, axis->column, bins);
}

// The two values of an extent, of an axis's type.
void read_extent(const br_array *extent, dtype type, bound *least, bound *most);
// The edges of an axis whose range and bins are known.
br_array make_edges(const br_axis *axis, br_arena *arena);
// Takes the results of the reduction that it gave last, and gives the next; or null, once it has
// set the axis's bins.
br_reduction *choose_bins(br_axis *axis, const br_call *call, const br_array *results);

#endif
