// A whole histogram. Each stage is a reduction: for each axis, those that find its range and its
// number of bins, if the options leave them open; and then the count.
#include <float.h>

#include "histogram/axis.h"
#include "histogram/cache.h"
#include "histogram/counting.h"
#include "select/select.h"

typedef struct {
  br_call *call;
  br_axis *axes[2];  // The second may be null.
  size_t group_count;
} histogram;

// Takes the results of the reduction that it gave last. Null once the range and the bins are known.
static br_reduction *measure_axis(br_axis *axis, const br_call *call, const br_array *results) {
  const bool is_log = axis->spaced == SPACING_LOG;
  if (!axis->is_given && !axis->is_sought) {
    axis->is_sought = true;
    br_reduction *extent = begin_extent(call->arena, axis->type, false);
    keep_within(&extent->base, (bound){is_log ? DBL_TRUE_MIN : -DBL_MAX, 0}, true,
                (bound){DBL_MAX, 0}, true);
    return extent;
  }
  if (isnan(axis->lo.nearest)) {
    axis->has_values = results->length > 0;
    axis->lo = (bound){is_log ? 1 : 0, 0};
    axis->hi = (bound){is_log ? 10 : 1, 0};
    if (axis->has_values) read_extent(results, axis->type, &axis->lo, &axis->hi);
  }
  return axis->bins > 0 ? NULL : choose_bins(axis, call, results);
}

static prepared_bins prepare(void *context, br_arena *arena, double value_count) {
  const br_axis *axis = context;
  const br_array edges = axis->edges.data ? axis->edges : make_edges(axis, arena);
  return (prepared_bins){edges, edges_mapper(arena, axis->type, edges.data, edges.length, axis->end,
                                             axis->narrow, value_count)};
}

static prepared_bins bins_of(br_call *call, br_axis *axis) {
  const uint32_t options = 1 | axis->end << 1 | axis->spaced << 3 | axis->narrow << 5;
  if (axis->serial) {
    const bins_key key = {axis->serial, NAN, axis->bins, options};
    return (prepared_bins){axis->edges, cached_bins(call, key, axis->type, prepare, axis).mapper};
  }
  if (!axis->is_given || axis->edges.data || axis->lo.rest != 0 || axis->hi.rest != 0) {
    return prepare(axis, call->arena, call->length);
  }
  return cached_bins(call, (bins_key){axis->lo.nearest, axis->hi.nearest, axis->bins, options},
                     axis->type, prepare, axis);
}

// An axis whose rule has not chosen yet has at least one bin.
static void check_cells(const histogram *self, size_t x_bins, size_t y_bins) {
  const double height = (double)max_size(self->axes[1] ? x_bins : self->group_count, 1);
  const double width = (double)max_size(self->axes[1] ? y_bins : x_bins, 1);
  if (height * width > MAX_BINS)
    br_fail(FAULT_TOO_MANY_CELLS, ROLE_VALUES, height * 2 * MAX_BINS + width);
}

static br_reduction *next_stage(void *operation, const br_array *results) {
  histogram *self = operation;
  br_call *call = self->call;
  for (size_t i = 0; i < 2 && self->axes[i]; i++) {
    br_reduction *stage = measure_axis(self->axes[i], call, results);
    if (!stage) continue;
    stage->swaps_columns = i == 1;
    stage->next_stage = next_stage;
    stage->operation = self;
    return stage;
  }
  const prepared_bins x = bins_of(call, self->axes[0]);
  const prepared_bins y = self->axes[1] ? bins_of(call, self->axes[1]) : (prepared_bins){0};
  check_cells(self, x.mapper->bins, y.mapper ? y.mapper->bins : 0);
  br_reduction *count =
      begin_histogram(call->arena, x.mapper, y.mapper, self->group_count,
                      has_column(call, ROLE_WEIGHTS), DTYPE_FLOAT64, call->length);
  count->results[2] = x.edges;
  count->results[3] = y.edges;
  return count;
}

const br_array *br_histogram(br_call *call, br_axis *x, br_axis *y, size_t group_count) {
  histogram *self = NEW_ARRAY(call->arena, histogram, 1);
  // The later stages of a deferred call begin after other calls have used the br_call.
  *self = (histogram){
      call->defers ? alloc_copy(call->arena, call, sizeof *call) : call, {x, y}, group_count};
  for (role column = ROLE_VALUES; column <= (y ? ROLE_SECOND : ROLE_VALUES); column++) {
    self->axes[column]->column = column;
    self->axes[column]->type = (dtype)call->types[column];
  }
  check_cells(self, x->bins, y ? y->bins : 0);
  return run_reduction(call, next_stage(self, NO_RESULTS));
}
