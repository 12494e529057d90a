// Where a quantile lies among the ranks: Hyndman and Fan's nine definitions, and NumPy's four
// roundings of the linear one.
#include <float.h>

#include "select/quantile.h"
#include "sort/sort.h"

// Up to this many values, a double holds a rank to nine places. The arithmetic is then in NumPy's
// order, so that interpolated results have the same bits.
enum { MAX_TOTAL_IN_DOUBLES = 1 << 20 };

// A product of q, as a whole number and a rest that need not be below 1.
typedef struct {
  int64_t whole;
  double rest;
  double tolerance;  // How far rounding errors, in q too, may have moved it.
} product;

// Reads q as a decimal of up to 15 places if it is one, and otherwise as the double that it is.
static void multiply_exactly(product *rounded, uint64_t count, double q) {
  const bool is_decimal = rint(q * 1e15) / 1e15 == q;
  const double denominator = is_decimal ? 1e15 : 0x1p56;
  const double numerator = rint(q * denominator);
  const uint64_t whole = (uint64_t)rounded->rest;
  // Both terms wrap around, but their difference is small.
  const int64_t remainder = (int64_t)(count * (uint64_t)numerator - whole * (uint64_t)denominator);
  const double lower_bits = is_decimal ? 0 : (double)count * (q * denominator - numerator);
  // Nine places or fewer were typed and not computed, so only the rest's own rounding is forgiven.
  const double limit = is_decimal && (uint64_t)numerator % 1000000 == 0 ? 0x1p-40 : 0x1p-10;
  *rounded = (product){(int64_t)whole, ((double)remainder + lower_bits) / denominator,
                       rounded->tolerance < limit ? rounded->tolerance : limit};
}

// Of each plotting position. Its beta is the same, or 1 for the methods before hazen.
static const double ALPHA[] = {
    [METHOD_HAZEN] = 0.5, [METHOD_MEDIAN_UNBIASED] = 1 / 3.0, [METHOD_NORMAL_UNBIASED] = 3 / 8.0};

quantile_rank rank_of_quantile(uint64_t total, double q, method rule) {
  const bool is_linear = rule == METHOD_LINEAR || rule >= METHOD_LOWER;
  const uint64_t count = total - is_linear;
  const double rounded = (double)(int64_t)count * q;
  product at = {0, rounded, 4 * DBL_EPSILON * (rounded + q)};
  if (total > MAX_TOTAL_IN_DOUBLES) multiply_exactly(&at, count, q);
  if (!is_linear) {
    const double alpha = ALPHA[rule];
    const double beta = rule < METHOD_HAZEN ? 1 : alpha;
    at.rest = at.rest + (alpha + q * (1 - alpha - beta)) - 1;
  }
  const double half = rint(2 * at.rest) / 2;
  if (fabs(at.rest - half) <= at.tolerance) at.rest = half;

  const int64_t low = at.whole + (int64_t)floor(at.rest);
  double weight = at.rest - floor(at.rest);
  switch (rule) {
    case METHOD_INVERTED_CDF:
    case METHOD_HIGHER:
      weight = ceil(weight);
      break;
    case METHOD_AVERAGED_INVERTED_CDF:
      weight = weight > 0 ? 1 : 0.5;
      break;
    case METHOD_CLOSEST_OBSERVATION:
    case METHOD_NEAREST:
      // A tie goes to the even rank, which closest_observation counts from 1.
      weight = weight == 0.5 ? (low & 1) == is_linear : rint(weight);
      break;
    case METHOD_LOWER:
      weight = 0;
      break;
    case METHOD_MIDPOINT:
      weight = ceil(weight) / 2;
      break;
    default:
      break;
  }
  if (low < 0) return (quantile_rank){0, 0};
  if ((uint64_t)low + 1 >= total) return (quantile_rank){total - 1, 0};
  return weight == 1 ? (quantile_rank){(uint64_t)low + 1, 0}
                     : (quantile_rank){(uint64_t)low, weight};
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

double blend_keys(int64_t low, int64_t high, double weight, dtype type) {
  return blend(BY_KEYS(type, value_of_key, low, type), BY_KEYS(type, value_of_key, high, type),
               weight);
}

br_query *quantile_query(br_arena *arena, const double *q, size_t count, method rule) {
  const br_query query = {.arena = arena, .q = q, .count = count, .rule = rule};
  return alloc_copy(arena, &query, sizeof query);
}

br_query *rank_query(br_arena *arena, double rank) {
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
    order_cached_keys(query->arena, order, keys, DTYPE_INT64, count);
    br_release(query->arena, mark);
  }
  return query->order = order;
}

size_t list_ranks(uint64_t *ranks, size_t listed, uint32_t *places, br_query *query,
                  uint64_t total) {
  const uint32_t *order = ascending_order(query);
  const size_t first = listed;
  for (size_t i = 0; i < query->count; i++) {
    const quantile_rank at = rank_of_quantile(total, query->q[order[i]], query->rule);
    for (size_t side = 0; side < 2; side++) {
      const uint64_t rank = side ? upper_rank(at) : at.low;
      // It is either new and the highest, or one of the last two.
      size_t place = listed;
      while (place > first && ranks[place - 1] >= rank) place--;
      if (place == listed) ranks[listed++] = rank;
      places[2 * order[i] + side] = (uint32_t)place;
    }
  }
  return listed;
}
