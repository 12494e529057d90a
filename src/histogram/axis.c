// From an axis's range and number of bins to its edges.
#include "histogram/axis.h"

#include <float.h>

static br_axis *new_axis(const br_call *call, closed end, bool narrow) {
  br_axis *self = NEW_ZEROED(call->arena, br_axis, 1);
  self->arena = call->arena;
  self->end = end;
  self->narrow = narrow;
  return self;
}

br_axis *br_axis_of_edges(br_call *call, const double *edges, size_t count, double serial,
                          closed end, bool narrow) {
  br_axis *self = new_axis(call, end, narrow);
  self->is_given = true;
  self->serial = serial;
  self->bins = (uint32_t)count - 1;
  self->edges = (br_array){(void *)edges, count};
  return self;
}

br_axis *br_axis_of_range(br_call *call, double lo, double hi, const double *rests, uint32_t bins,
                          bin_rule rule, spacing spaced, closed end, bool narrow) {
  br_axis *self = new_axis(call, end, narrow);
  self->is_given = !isnan(lo);
  self->lo = lower_end((range){lo, hi, rests});
  self->hi = upper_end((range){lo, hi, rests});
  self->bins = bins;
  self->rule = rule;
  self->spaced = spaced;
  return self;
}

static bound value_at(const void *values, size_t index, dtype type) {
  if (is_floating(type) || element_size(type) < 8) {
    double both[2 + PADDING / sizeof(double)];
    to_float64(both, values, 2, type);
    return (bound){both[index], 0};
  }
  // Each half is exact, and so is the error of their sum.
  const uint64_t bits = ((const uint64_t *)values)[index];
  const double high =
      (type == DTYPE_INT64 ? (double)(int32_t)(bits >> 32) : (double)(uint32_t)(bits >> 32)) *
      0x1p32;
  const double low = (uint32_t)bits;
  return (bound){high + low, low - (high + low - high)};
}

void read_extent(const br_array *extent, dtype type, bound *least, bound *most) {
  *least = value_at(extent->data, 0, type);
  *most = value_at(extent->data, 1, type);
}

// The nearest double at or beyond an end: below it for a direction of -1, above it for 1.
static double round_toward(bound end, double direction) {
  // A little over half of the last place.
  const double beyond = end.nearest + direction * fabs(end.nearest) * (0x1p-53 + 0x1p-105);
  return end.rest * direction > 0 && isfinite(beyond) ? beyond : end.nearest;
}

// Whether the ends were found in floats of up to 32 bits.
static bool has_narrow_ends(const br_axis *axis) { return axis->narrow && !axis->is_given; }

// An edge as the values that a found range must hold meet it.
static double as_met(const br_axis *axis, double edge) {
  return has_narrow_ends(axis) ? as_float32_edge(edge) : edge;
}

static decimal as_written(const br_axis *axis, double end) {
  return shortest_decimal(end, has_narrow_ends(axis) && fabs(end) <= FLT_MAX && (float)end == end);
}

// A step is added if the values reach the outer edge that the bins do not hold.
static br_array nice_edges(const br_axis *axis, br_arena *arena, double lo, double hi) {
  nice_steps steps = choose_nice_steps(as_written(axis, lo), as_written(axis, hi), axis->bins);
  const bool adds_above =
      axis->has_values && axis->end == CLOSED_LEFT &&
      as_met(axis, nice_edge(&steps, steps.count)) - axis->hi.nearest <= axis->hi.rest;
  const bool adds_below = axis->has_values && axis->end == CLOSED_RIGHT &&
                          as_met(axis, nice_edge(&steps, 0)) - axis->lo.nearest >= axis->lo.rest;
  steps.first -= adds_below;
  steps.count += adds_above || adds_below;
  check_bins(axis, (double)steps.count);
  const size_t last = (size_t)steps.count;
  double *edges = NEW_ARRAY(arena, double, last + 1);
  for (size_t k = 0; k <= last; k++) edges[k] = nice_edge(&steps, (int64_t)k);
  // Nothing finite lies past the largest double.
  if (adds_above && edges[last - 1] == DBL_MAX) edges[last] = INFINITY;
  if (adds_below && edges[1] == -DBL_MAX) edges[0] = -INFINITY;
  return (br_array){edges, last + 1};
}

// No edges, if some would be equal.
static br_array try_edges(const br_axis *axis, br_arena *arena, double lo, double hi) {
  if (!(lo < hi)) return (br_array){0};
  void *mark = br_mark(arena);
  br_array made = {NULL, axis->bins + 1};
  if (axis->spaced == SPACING_NICE) {
    made = nice_edges(axis, arena, lo, hi);
  } else if (axis->spaced == SPACING_LOG) {
    // Among the subnormals no wider range could part the edges.
    const double least_step = axis->is_given ? 0 : axis->narrow ? FLT_TRUE_MIN : DBL_TRUE_MIN;
    log_edges(made.data = NEW_ARRAY(arena, double, made.length), lo, hi, axis->bins, least_step);
  } else {
    equal_edges(made.data = NEW_ARRAY(arena, double, made.length), (range){lo, hi, NULL},
                axis->bins);
  }
  const double *edges = made.data;
  size_t k = 1;
  while (k < made.length && as_met(axis, edges[k]) > as_met(axis, edges[k - 1])) k++;
  if (k == made.length) return made;
  br_release(arena, mark);
  return (br_array){0};
}

// Reads ends that were found in narrow floats as the short decimals that round to them.
static void read_found_ends(const br_axis *axis, double *lo, double *hi) {
  scaled_range written;
  if (!axis->narrow || axis->spaced == SPACING_NICE) return;
  if (axis->spaced == SPACING_LOG) {
    if (read_decimals(&written, *lo, *lo, true)) *lo = written.lo / written.scale;
    if (read_decimals(&written, *hi, *hi, true)) *hi = written.hi / written.scale;
  } else if (read_decimals(&written, *lo, *hi, true)) {
    *lo = written.lo / written.scale;
    *hi = written.hi / written.scale;
  }
}

static double half_beyond(const br_axis *axis, double end, double direction) {
  scaled_range written;
  if (axis->spaced == SPACING_NICE || !read_decimals(&written, end, end, false)) {
    return as_met(axis, end + direction / 2);
  }
  return (written.lo + direction * written.scale / 2) / written.scale;
}

// A range that was found in the data is widened until its edges are distinct.
static br_array edges_on_found_range(const br_axis *axis, br_arena *arena, double lo, double hi) {
  const bool is_log = axis->spaced == SPACING_LOG;
  const double least = axis->narrow ? FLT_TRUE_MIN : DBL_TRUE_MIN;
  const double most = axis->narrow ? FLT_MAX : DBL_MAX;
  const double lowest = is_log ? least : -most;
  read_found_ends(axis, &lo, &hi);
  if (lo == hi) {
    lo = fmax(is_log ? lo / 2 : half_beyond(axis, lo, -1), lowest);
    hi = fmin(is_log ? hi * 2 : half_beyond(axis, hi, 1), most);
  }
  br_array edges = try_edges(axis, arena, lo, hi);
  const double epsilon = axis->narrow ? FLT_EPSILON : DBL_EPSILON;
  const double gap = is_log ? epsilon : fmax(least, epsilon * fmax(-lo, hi));
  double pad = fmax(gap * axis->bins / 2, least);
  while (!edges.data) {
    edges = try_edges(axis, arena, fmax(is_log ? lo / (1 + pad) : lo - pad, lowest),
                      fmin(is_log ? hi * (1 + pad) : hi + pad, most));
    if (isinf(pad)) break;
    pad *= is_log ? 2 + pad : 2;
  }
  return edges;
}

br_array make_edges(const br_axis *axis, br_arena *arena) {
  const double lo = round_toward(axis->lo, -1);
  const double hi = round_toward(axis->hi, 1);
  const br_array edges =
      axis->is_given ? try_edges(axis, arena, lo, hi) : edges_on_found_range(axis, arena, lo, hi);
  if (!edges.data) br_fail(FAULT_TOO_NARROW, axis->column, axis->bins);
  return edges;
}

const br_array *br_edges(br_axis *axis) {
  axis->edges = make_edges(axis, axis->arena);
  return &axis->edges;
}
