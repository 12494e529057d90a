// NumPy's rules for the number of bins, with its order of operations. Each measures only what it
// needs.
#include "histogram/axis.h"
#include "histogram/counting.h"
#include "select/select.h"

enum { STARTING, AFTER_EXTENT, AFTER_SUM, AFTER_SPREAD };

// NumPy subtracts float32 in float32.
static double scaled_span(bound lo, bound hi, double scale, bool narrow) {
  const double span = hi.nearest * scale - lo.nearest * scale + (hi.rest - lo.rest) * scale;
  return narrow ? as_float32_edge(span) : span;
}

// `measured` is the moments about the mean, or the quartiles, if the rule needs either.
static double bin_width(const br_axis *axis, const double *measured) {
  const rule_state *known = &axis->ruling;
  const double count = known->count;
  const double span = scaled_span(known->least, known->most, known->scale, axis->narrow);
  const double by_root = span / sqrt(count);
  const double sturges = span / (binary_log(count) + 1);
  if (axis->rule == BIN_RULE_SQRT) return by_root;
  if (axis->rule == BIN_RULE_STURGES) return sturges;
  if (axis->rule == BIN_RULE_RICE) return span / (2 * cube_root(count, false));
  if (axis->rule == BIN_RULE_FD || axis->rule == BIN_RULE_AUTO) {
    const double interquartile = measured[1] * known->scale - measured[0] * known->scale;
    const double freedman_diaconis = 2 * interquartile * cube_root(count, true);
    return axis->rule == BIN_RULE_FD ? freedman_diaconis
                                     : fmin(sturges, fmax(freedman_diaconis, by_root / 2));
  }
  // The mean was rounded, which matters for large numbers that lie close together.
  const double shift = measured[1] / count;
  const double second = measured[2] / count;
  const double deviation = sqrt(fmax(0, second - shift * shift));
  const double root_of_pi = 1.7724538509055159;
  if (axis->rule == BIN_RULE_SCOTT) return cube_root(24 * root_of_pi / count, false) * deviation;
  if (count <= 2 || deviation == 0) return 0;
  const double third = measured[3] / count - 3 * shift * second + 2 * shift * shift * shift;
  const double skew = fabs(third / deviation / deviation / deviation);
  const double error = sqrt(6 * (count - 2) / ((count + 1) * (count + 3)));
  return span / (1 + binary_log(count) + binary_log(1 + skew / error));
}

static br_reduction *settle(br_axis *axis, double width) {
  const rule_state *known = &axis->ruling;
  double bins = 1;
  if (width > 0) {
    const double span =
        scaled_span(axis->lo, axis->hi, known->scale, axis->narrow && !axis->is_given);
    bins = fmax(1, ceil(span / (known->has_fraction ? width : fmax(known->scale, width))));
  }
  check_bins(axis, bins);
  axis->bins = (uint32_t)bins;
  return NULL;
}

static br_reduction *in_range(br_axis *axis, br_reduction *reduction, int next_stage) {
  const bound lo = axis->narrow ? (bound){as_float32_edge(axis->lo.nearest), 0} : axis->lo;
  const bound hi = axis->narrow ? (bound){as_float32_edge(axis->hi.nearest), 0} : axis->hi;
  keep_within(&reduction->base, lo, true, hi, true);
  axis->ruling.stage = next_stage;
  return reduction;
}

static br_reduction *moments_about(br_axis *axis, double centre, int next_stage) {
  const rule_state *known = &axis->ruling;
  return in_range(axis,
                  begin_moments(axis->arena, axis->type, known->least.nearest, known->most.nearest,
                                centre, known->scale),
                  next_stage);
}

static br_reduction *after_extent(br_axis *axis, const br_array *extent) {
  rule_state *known = &axis->ruling;
  if (extent->length == 0) return settle(axis, 0);
  read_extent(extent, axis->type, &known->least, &known->most);
  if (known->least.nearest == known->most.nearest && known->least.rest == known->most.rest)
    return settle(axis, 0);
  int exponent;
  (void)frexp(fmax(fabs(known->least.nearest), fabs(known->most.nearest)), &exponent);
  known->scale =
      exponent > 200 || exponent < -200 ? ldexp(1, exponent < -1000 ? 1000 : -exponent) : 1;
  return moments_about(axis, known->least.nearest, AFTER_SUM);
}

static br_reduction *after_sum(br_axis *axis, const br_call *call, const double *moments) {
  static const double quartiles[] = {0.25, 0.75};
  rule_state *known = &axis->ruling;
  known->count = moments[0];
  known->has_fraction = moments[4] != 0;
  if (axis->rule == BIN_RULE_SCOTT || axis->rule == BIN_RULE_DOANE) {
    const double mean =
        (known->least.nearest * known->scale + moments[1] / known->count) / known->scale;
    return moments_about(axis, mean, AFTER_SPREAD);
  }
  if (axis->rule != BIN_RULE_FD && axis->rule != BIN_RULE_AUTO)
    return settle(axis, bin_width(axis, moments));
  br_query *query = quantile_query(axis->arena, quartiles, 2, METHOD_LINEAR);
  return in_range(axis,
                  begin_selection(axis->arena, query, axis->type, 0, 1, false, call->length,
                                  call->max_cells, call->max_kept),
                  AFTER_SPREAD);
}

br_reduction *choose_bins(br_axis *axis, const br_call *call, const br_array *results) {
  const int stage = axis->ruling.stage;
  if (stage == STARTING && axis->is_given)
    return in_range(axis, begin_extent(axis->arena, axis->type, false), AFTER_EXTENT);
  // A range that was found is that extent already.
  if (stage <= AFTER_EXTENT) return after_extent(axis, results);
  if (stage == AFTER_SUM) return after_sum(axis, call, results->data);
  return settle(axis, bin_width(axis, results->data));
}
