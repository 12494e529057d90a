// Where a quantile lies among the ranks. The arithmetic is in NumPy's order, so that a rank on the
// border between two values falls on the same side.
#include "select/quantile.h"
#include "sort/sort.h"

// Hyndman and Fan's plotting positions.
static double plotting_position(double n, double q, double alpha, double beta) {
  return n * q + (alpha + q * (1 - alpha - beta)) - 1;
}

static double unclamped_rank(double n, double q, method rule) {
  const double linear = (n - 1) * q;
  const double step = n * q - 1;
  switch (rule) {
    case METHOD_INVERTED_CDF:
      return ceil(step);
    case METHOD_AVERAGED_INVERTED_CDF:
      return step == floor(step) ? step + 0.5 : ceil(step);
    case METHOD_CLOSEST_OBSERVATION: {
      const double below = floor(step - 0.5);
      const bool odd = floor(below / 2) * 2 != below;
      return below == step - 0.5 && odd ? below : below + 1;
    }
    case METHOD_INTERPOLATED_INVERTED_CDF:
      return plotting_position(n, q, 0, 1);
    case METHOD_HAZEN:
      return plotting_position(n, q, 0.5, 0.5);
    case METHOD_WEIBULL:
      return plotting_position(n, q, 0, 0);
    case METHOD_MEDIAN_UNBIASED:
      return plotting_position(n, q, 1 / 3.0, 1 / 3.0);
    case METHOD_NORMAL_UNBIASED:
      return plotting_position(n, q, 3 / 8.0, 3 / 8.0);
    case METHOD_LOWER:
      return floor(linear);
    case METHOD_HIGHER:
      return ceil(linear);
    case METHOD_MIDPOINT:
      return (floor(linear) + ceil(linear)) / 2;
    case METHOD_NEAREST:
      return rint(linear);
    default:
      return linear;
  }
}

double fractional_rank(double total, double q, method rule) {
  const double rank = unclamped_rank(total, q, rule);
  return rank > total - 1 ? total - 1 : rank > 0 ? rank : 0;
}

double blend(double low, double high, double weight) {
  if (low == high) return low;
  if (isinf(low) || isinf(high)) return low + high;
  // Halving is exact for numbers so large that their difference overflows.
  const double scale = isinf(high - low) ? 2 : 1;
  low /= scale;
  high /= scale;
  // From the nearer end, as NumPy does.
  return scale * (weight < 0.5 ? low + (high - low) * weight : high - (high - low) * (1 - weight));
}

double blend_keys(int64_t low, int64_t high, double rank, dtype type) {
  return blend(BY_KEYS(type, value_of_key, low, type), BY_KEYS(type, value_of_key, high, type),
               rank - floor(rank));
}

br_query *br_quantile_query(br_arena *arena, const double *q, size_t count, method rule) {
  const br_query query = {.arena = arena, .q = q, .count = count, .rule = rule};
  return alloc_copy(arena, &query, sizeof query);
}

br_query *br_rank_query(br_arena *arena, double rank) {
  const br_query query = {.arena = arena, .count = 1, .rank = (uint64_t)rank};
  return alloc_copy(arena, &query, sizeof query);
}

const uint32_t *ascending_order(br_query *query) {
  if (query->order) return query->order;
  const size_t count = query->count;
  uint32_t *order = NEW_ARRAY(query->arena, uint32_t, count);
  bool ascends = true;
  for (size_t i = 0; i < count; i++) {
    order[i] = (uint32_t)i;
    ascends &= i == 0 || query->q[i - 1] <= query->q[i];
  }
  if (!ascends) {
    void *mark = br_mark(query->arena);
    key *keys = NEW_ARRAY(query->arena, int64_t, count);
    to_keys_64(keys, query->q, count, DTYPE_FLOAT64);
    order_keys_64(query->arena, order, keys, count);
    br_release(query->arena, mark);
  }
  return query->order = order;
}

size_t list_ranks(uint64_t *ranks, size_t listed, uint32_t *places, br_query *query,
                  uint64_t total) {
  const uint32_t *order = ascending_order(query);
  const size_t first = listed;
  for (size_t i = 0; i < query->count; i++) {
    const double between = fractional_rank((double)total, query->q[order[i]], query->rule);
    for (size_t side = 0; side < 2; side++) {
      const uint64_t rank = (uint64_t)(side ? ceil(between) : floor(between));
      // It is either new and the highest, or one of the last two.
      size_t place = listed;
      while (place > first && ranks[place - 1] >= rank) place--;
      if (place == listed) ranks[listed++] = rank;
      places[2 * order[i] + side] = (uint32_t)place;
    }
  }
  return listed;
}
