#include "select/floyd_rivest.h"

// Standard deviations on each side of a rank: about one interval in a thousand misses.
#define SIGMAS 3.3

enum {
  // Each interval costs a filter over all the values; past this many, a histogram is cheaper.
  MAX_INTERVALS = 6,
  // Keeping over a quarter of the keys costs more than a second pass, unless they are this few.
  FEW_KEPT_KEYS = 1 << 14,
  MAX_KEPT_KEYS = 1 << 24,
};

// rows^(2/3) / 5, which balances the sample's cost, a cache miss each, against that of the keys
// that it lets through. The loop finds the cube root without linking pow.
size_t sample_size(double row_count) {
  double root = sqrt(row_count);
  for (int i = 0; i < 12; i++) root = sqrt(sqrt(row_count * root));
  return (size_t)ceil(root * root / 5);
}

void thin_by_weight(sample *drawn) {
  const dtype type = drawn->type;
  double heaviest = 0;
  for (size_t i = 0; i < drawn->count; i++) {
    heaviest = drawn->weights[i] > heaviest ? drawn->weights[i] : heaviest;
  }
  double sum = 0;
  double squares = 0;
  for (size_t i = 0; i < drawn->count; i++) {
    const double share = drawn->weights[i] / heaviest;
    sum += share;
    squares += share * share;
  }
  // Half the effective sample size, sum^2 / squares, is kept if that is more than a step of the
  // heaviest weight keeps. The half allows for the error that resampling adds.
  const double step = 2 * squares < sum ? 2 * squares / sum * heaviest : heaviest;
  size_t kept = 0;
  double expected = 0.5;
  for (size_t i = 0; i < drawn->count; i++) {
    const int64_t each = key_at(drawn->keys, i, type);
    expected += drawn->weights[i] / step;
    while (kept <= i && (double)kept + 1 <= expected) set_key(drawn->keys, kept++, type, each);
  }
  if (kept > 0) drawn->rows_each *= (double)drawn->count / (double)kept;
  drawn->count = kept;
}

// Ranks in the sample, which may reach past its ends. The keys from `first` to `last` should
// enclose some of the query's; those `margin` further out show whether an end is much repeated.
typedef struct {
  int32_t first;
  int32_t last;
  int32_t margin;
} rank_interval;

// Returns their number. Past MAX_INTERVALS, the last one stands for all the rest.
static size_t choose_intervals(rank_interval *intervals, br_query *query, double count,
                               double row_count) {
  size_t chosen = 0;
  for (size_t i = 0; i < query->count; i++) {
    const double fraction =
        query->q ? query->q[ascending_order(query)[i]] : (double)query->rank / row_count;
    const double reach = SIGMAS * sqrt(count * fraction * (1 - fraction)) + 4;
    const rank_interval next = {(int32_t)floor(fraction * count - reach),
                                (int32_t)ceil(fraction * count + reach), (int32_t)ceil(reach / 2)};
    if (chosen > MAX_INTERVALS || (chosen > 0 && next.first <= intervals[chosen - 1].last)) {
      if (next.last > intervals[chosen - 1].last) intervals[chosen - 1].last = next.last;
    } else {
      intervals[chosen++] = next;
    }
  }
  return chosen;
}

enum { MAX_PIVOTS = 4 * (MAX_INTERVALS + 1) };

// The sample's keys at the ranks that intervals name.
typedef struct {
  dtype type;
  size_t count;
  uint32_t ranks[MAX_PIVOTS];
  int64_t keys[MAX_PIVOTS + 16];
} pivots;

static void add_pivot(pivots *self, int32_t rank, size_t sample_count) {
  if (rank < 0 || (size_t)rank >= sample_count) return;
  size_t place = 0;
  while (place < self->count && self->ranks[place] < (uint32_t)rank) place++;
  if (place < self->count && self->ranks[place] == (uint32_t)rank) return;
  memmove(self->ranks + place + 1, self->ranks + place, (self->count++ - place) * sizeof(uint32_t));
  self->ranks[place] = (uint32_t)rank;
}

// A rank outside the sample stands for the lowest or the highest number of the type.
static int64_t pivot_key(const pivots *self, int32_t rank) {
  const interval numbers = number_keys(self->type);
  for (size_t i = 0; i < self->count; i++) {
    if ((int32_t)self->ranks[i] != rank) continue;
    const int64_t found = key_at(self->keys, i, self->type);
    return found < numbers.hi ? found : numbers.hi;
  }
  return rank < 0 ? numbers.lo : numbers.hi;
}

// Adds the part of these keys that earlier ranges do not cover.
static void add_range(counting_pass *into, interval keys, double capacity) {
  if (into->range_count > 0) {
    const int64_t taken = into->ranges[into->range_count - 1].keys.hi;
    if (keys.hi <= taken) return;
    if (keys.lo <= taken) keys.lo = taken + 1;
  }
  into->ranges[into->range_count++] = keeping_range(keys, 0, (size_t)ceil(capacity));
}

static void add_interval(counting_pass *into, rank_interval each, const pivots *found, size_t count,
                         double rows_each) {
  const int64_t lo = pivot_key(found, each.first);
  const int64_t hi = pivot_key(found, each.last);
  // An end that is repeated far beyond the interval is only counted, in a key range of its own.
  const bool lo_repeats =
      lo == hi || (each.first >= 0 && pivot_key(found, each.first - each.margin) == lo);
  const bool hi_repeats =
      each.last < (int32_t)count && pivot_key(found, each.last + each.margin) == hi;
  if (lo_repeats) add_range(into, (interval){lo, lo}, 0);
  if (lo == hi) return;
  const double capacity = (each.last - each.first + 2 * each.margin + 8) * rows_each;
  add_range(into, (interval){lo, hi - hi_repeats}, capacity);
  if (hi_repeats) add_range(into, (interval){hi, hi}, 0);
}

void choose_ranges_from_sample(counting_pass *into, const sample *drawn, br_query *query,
                               double row_count) {
  const dtype type = drawn->type;
  // NaN sorts last, so leaving it out changes no other rank.
  const size_t count = drawn->count - (query->q ? drawn->nans : 0);
  rank_interval intervals[MAX_INTERVALS + 1] = {0};
  const size_t chosen = choose_intervals(intervals, query, (double)count, row_count);
  pivots found = {.type = type};
  size_t kept = 0;
  for (const rank_interval *each = intervals; each < intervals + chosen; each++) {
    const int32_t ranks[4] = {each->first - each->margin, each->first, each->last,
                              each->last + each->margin};
    for (size_t i = 0; i < 4; i++) add_pivot(&found, ranks[i], count);
    kept += (size_t)(each->last - each->first);
  }
  key *spare = NEW_ARRAY(into->arena, int64_t, drawn->count);
  BY_KEYS(type, select_ranks, found.keys, drawn->keys, spare, drawn->count, found.ranks,
          found.count);

  into->ranges = NEW_ARRAY(into->arena, key_range, 3 * MAX_INTERVALS);
  const double kept_rows = (double)kept * drawn->rows_each;
  if (chosen > MAX_INTERVALS || (kept > count / 4 && kept_rows > FEW_KEPT_KEYS) ||
      kept_rows > MAX_KEPT_KEYS) {
    const interval all = {pivot_key(&found, intervals[0].first),
                          pivot_key(&found, intervals[chosen - 1].last)};
    into->ranges[into->range_count++] = counting_range(all, 0, MAX_BUCKETS);
    return;
  }
  for (size_t i = 0; i < chosen; i++)
    add_interval(into, intervals[i], &found, count, drawn->rows_each);
}
