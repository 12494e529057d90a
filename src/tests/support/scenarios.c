#include "scenarios.h"

#include <math.h>

#include "histogram/counting.h"
#include "search/searches.h"

enum { ROWS = 300, GROUPS = 3, CELLS = 32 };

static const double edges[] = {-5, 0, 1, 2.5, 40, 99};
static const double q[] = {0.5, 0, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 1};

static br_reduction *begin_quantiles(const table *rows, size_t count, size_t channels,
                                     double row_count) {
  const bool has_fractions = rows->weights && !rows->groups;
  const method rule = has_fractions ? METHOD_INVERTED_CDF : METHOD_LINEAR;
  br_query *query = quantile_query(rows->arena, q, count, rule);
  return begin_selection(rows->arena, query, rows->type, rows->groups ? GROUPS : 0, channels,
                         rows->weights, row_count, channels > 1 ? 0x1p26 : CELLS, 0);
}

static br_reduction *begin(const table *rows, scenario_kind kind) {
  br_arena *arena = rows->arena;
  const dtype type = rows->type;
  const bool weighted = rows->weights;
  switch (kind) {
    case EXTENT:
    case WEIGHTED_EXTENT:
      return begin_extent(arena, type, weighted);
    case MOMENTS:
      return begin_moments(arena, type, 0, 99, 40, 0.5);
    case HISTOGRAM:
    case GROUPED_WEIGHTED_2D: {
      const bin_mapper *axis =
          edges_mapper(arena, type, edges, COUNT_OF(edges), CLOSED_LEFT, false, ROWS);
      return begin_histogram(arena, axis, rows->second ? axis : NULL, rows->groups ? GROUPS : 0,
                             weighted, DTYPE_FLOAT64, ROWS);
    }
    case TENSORFLOW_HISTOGRAM:
      return begin_histogram(arena, tensorflow_mapper(arena, type, 0, 10, 8), NULL, 0, false,
                             DTYPE_INT32, ROWS);
    case BINCOUNT:
    case WEIGHTED_BINCOUNT:
      return begin_bincount(arena, type, 4, weighted, ROWS);
    case ORDER_CHECK:
      return begin_order_check(arena, type, ROWS, true);
    case TOP_K:
      return begin_top_k(arena, type, type, 5, true, false, 0);
    case SAMPLED_RANK:
      return begin_selection(arena, rank_query(arena, 100), type, 0, 1, false, ROWS, CELLS, 0);
    case SAMPLED_QUANTILES:
    case SAMPLED_WEIGHTED_QUANTILES:
      return begin_quantiles(rows, 3, 1, ROWS);
    case CHANNEL_QUANTILES:
      return begin_quantiles(rows, 3, element_size(type) <= 2 && !is_floating(type) ? 2 : 1,
                             INFINITY);
    default:
      return begin_quantiles(rows, COUNT_OF(q), 1, INFINITY);
  }
}

scenario begin_scenario(br_arena *arena, scenario_kind kind, dtype type) {
  restart_random(kind);
  const bool is_counted =
      kind <= BINCOUNT || kind == WEIGHTED_BINCOUNT || kind == GROUPED_WEIGHTED_2D;
  const pattern shape = kind == ORDER_CHECK ? RISING : is_counted ? WHOLE_NUMBERS : ANY_BITS;
  table rows = new_table(arena, type, shape, ROWS);
  if (kind == GROUPED_WEIGHTED_2D) rows.second = rows.values;
  if (kind >= WEIGHTED_EXTENT) rows = with_weights(rows);
  if (kind == GROUPED_WEIGHTED_2D || kind == GROUPED_QUANTILES || kind == GROUPED_REPEATS) {
    rows = with_groups(rows, GROUPS);
  }
  for (size_t row = 0; kind == GROUPED_REPEATS && row < ROWS; row++) rows.weights[row] *= 4;
  br_reduction *reduction = begin(&rows, kind);
  if (kind == EXTENT) keep_within(&reduction->base, (bound){1, 0}, true, (bound){90, 0}, false);
  reduction->watches = kind == GROUPED_QUANTILES;
  reduction->spares_messages = kind == SPARING_QUANTILES;
  take_sample(reduction, &rows);
  return (scenario){rows, reduction};
}

br_array resealed(br_arena *arena, const uint8_t *bytes, size_t count) {
  writer message = {.arena = arena};
  put_bytes(&message, bytes, count);
  return *seal(&message);
}
