// Quantiles, ranks and the top k, of one long row and of many short ones, against a sort.
#include <math.h>
#include <stdlib.h>

#include "core/arena.h"
#include "core/lanes.h"
#include "driving.h"
#include "harness.h"

enum { GROUPS = 3, MANY_Q = 40, FEW_CELLS = 64, MANY_CELLS = 1 << 14 };

typedef struct {
  double q[MANY_Q];
  size_t count;
  method rule;
} quantiles;

// Each q times a count is exact, so no rounding can move a rank.
static quantiles some_quantiles(void) {
  const size_t counts[] = {1, 3, MANY_Q};
  quantiles wanted = {.count = counts[random_below(3)],
                      .rule = random_below(2) ? METHOD_LOWER : METHOD_HIGHER};
  for (size_t i = 0; i < wanted.count; i++) wanted.q[i] = (double)random_below(65) / 64;
  return wanted;
}

static br_query *query_of(const table *rows, const quantiles *wanted) {
  return quantile_query(rows->arena, wanted->q, wanted->count, wanted->rule);
}

static void check_quantiles(const double *found, size_t stride, const quantiles *wanted,
                            const number *sorted, size_t count) {
  for (size_t i = 0; i < wanted->count; i++) {
    const double place = wanted->q[i] * ((double)count - 1);
    const double rank = wanted->rule == METHOD_LOWER ? floor(place) : ceil(place);
    const double expected = count > 0 ? (double)sorted[(size_t)rank] : NAN;
    CHECK(compare_numbers(found[i * stride], expected) == 0);
  }
}

// With its length known or not, and with room for few cells and keys or for many.
static br_reduction *begin(const table *rows, br_query *query, size_t channels) {
  const bool is_known = rows->count > 0 && random_below(2);
  const double cells = channels > 1 ? 0x1p26 : random_below(2) ? FEW_CELLS : MANY_CELLS;
  return begin_selection(rows->arena, query, rows->type, rows->groups ? GROUPS : 0, channels,
                         rows->weights, is_known && channels == 1 ? (double)rows->count : INFINITY,
                         cells, random_below(2) ? 0 : 1000);
}

static void quantiles_of_a_long_row(table rows, size_t parts) {
  const quantiles wanted = some_quantiles();
  br_reduction *self = begin(&rows, query_of(&rows, &wanted), 1);
  self->watches = random_below(2);
  self->spares_messages = random_below(2);
  const double *found = reduce(self, &rows, parts)->data;
  number *sorted = NEW_ARRAY(rows.arena, number, rows.count);
  const int32_t groups = rows.groups ? GROUPS : 1;
  for (int32_t group = 0; group < groups; group++) {
    const size_t count = sorted_numbers(sorted, &rows, 0, rows.count, rows.groups ? group : -1);
    check_quantiles(found + group, (size_t)groups, &wanted, sorted, count);
  }
}

static void whole_weights_repeat_their_rows(table rows, size_t parts) {
  enum { MAX_REPEATS = 3 };
  rows.weights = NEW_ARRAY(rows.arena, double, rows.count);
  number *repeated = NEW_ARRAY(rows.arena, number, MAX_REPEATS * rows.count);
  size_t count = 0;
  for (size_t row = 0; row < rows.count; row++) {
    const size_t repeats = random_below(MAX_REPEATS + 1);
    rows.weights[row] = (double)repeats;
    const number value = number_in(&rows, row);
    if (!is_present(&rows, row) || isnan(value)) continue;
    for (size_t i = 0; i < repeats; i++) repeated[count++] = value;
  }
  sort_numbers(repeated, count);
  const quantiles wanted = some_quantiles();
  const double *found = reduce(begin(&rows, query_of(&rows, &wanted), 1), &rows, parts)->data;
  check_quantiles(found, 1, &wanted, repeated, count);
}

static void quantiles_of_channels(table rows, size_t parts) {
  if (element_size(rows.type) > 2 || is_floating(rows.type)) return;
  const quantiles wanted = some_quantiles();
  const double *found = reduce(begin(&rows, query_of(&rows, &wanted), GROUPS), &rows, parts)->data;
  rows.groups = NEW_ARRAY(rows.arena, int32_t, rows.count);
  for (size_t row = 0; row < rows.count; row++) rows.groups[row] = (int32_t)(row % GROUPS);
  number *sorted = NEW_ARRAY(rows.arena, number, rows.count);
  for (int32_t channel = 0; channel < GROUPS; channel++) {
    const size_t count = sorted_numbers(sorted, &rows, 0, rows.count, channel);
    check_quantiles(found + channel, GROUPS, &wanted, sorted, count);
  }
}

static void check_rank(number found, const table *rows, size_t first, size_t width, size_t rank) {
  number *sorted = NEW_ARRAY(rows->arena, number, width);
  const size_t count = sorted_numbers(sorted, rows, first, width, -1);
  CHECK(rank < count ? found == sorted[rank] : isnan(found));
}

static void rank_in_a_long_row(table rows, size_t parts) {
  const size_t rank = random_below(rows.count);
  br_reduction *self = begin(&rows, rank_query(rows.arena, (double)rank), 1);
  check_rank(value_at(reduce(self, &rows, parts)->data, 0, rows.type), &rows, 0, rows.count, rank);
}

typedef struct {
  number score;  // The best is the lowest, and NaN the worst.
  int32_t index;
} entrant;

static int compare_entrants(const void *first, const void *second) {
  const entrant *a = first;
  const entrant *b = second;
  const int order = compare_numbers(a->score, b->score);
  return order ? order : a->index - b->index;
}

// Returns how many of the row take part, after checking the best k of those.
static size_t check_top(const void *values, const int32_t *indices, size_t k, const table *rows,
                        size_t first, size_t width, bool largest, bool with_nan) {
  entrant *entrants = NEW_ARRAY(rows->arena, entrant, width);
  size_t count = 0;
  for (size_t i = 0; i < width; i++) {
    const number value = number_in(rows, first + i);
    if (!is_present(rows, first + i) || (isnan(value) && !with_nan)) continue;
    entrants[count++] = (entrant){largest ? -value : value, (int32_t)i};
  }
  qsort(entrants, count, sizeof *entrants, compare_entrants);
  for (size_t i = 0; i < min_size(k, count); i++) {
    CHECK(indices[i] == entrants[i].index);
    const number value = number_in(rows, first + (size_t)indices[i]);
    CHECK(compare_numbers(value_at(values, i, rows->type), value) == 0);
  }
  return count;
}

static void top_of_a_long_row(table rows, bool with_nan, size_t parts) {
  const size_t k = 1 + random_below(random_below(2) ? 5 : 700);
  const bool largest = random_below(2);
  br_reduction *self = begin_top_k(rows.arena, rows.type, rows.type, k, largest, with_nan, 0);
  const br_array *found = reduce(self, &rows, parts);
  const size_t count =
      check_top(found[0].data, found[1].data, k, &rows, 0, rows.count, largest, with_nan);
  CHECK(found[0].length == min_size(k, count) && found[1].length == found[0].length);
}

// Applies a map to one batch of whole rows, whose number it sets.
static void *const *apply_once(br_map *map, const table *rows, size_t width, size_t *items) {
  *items = min_size(map->capacity, rows->count / width);
  map_items(open_call(rows, 0, *items * width), map, 0, (int64_t)*items);
  return map->outputs;
}

static void quantiles_of_short_rows(table rows, size_t width) {
  const quantiles wanted = some_quantiles();
  br_map *map = prepare_selection(rows.arena, query_of(&rows, &wanted), rows.type, width, BATCH);
  size_t items;
  const double *found = apply_once(map, &rows, width, &items)[0];
  number *sorted = NEW_ARRAY(rows.arena, number, width);
  for (size_t item = 0; item < items; item++) {
    const size_t count = sorted_numbers(sorted, &rows, item * width, width, -1);
    check_quantiles(found + item, items, &wanted, sorted, count);
  }
}

static void rank_in_short_rows(table rows, size_t width) {
  const size_t rank = random_below(width);
  br_query *query = rank_query(rows.arena, (double)rank);
  size_t items;
  const void *found = apply_once(prepare_selection(rows.arena, query, rows.type, width, BATCH),
                                 &rows, width, &items)[0];
  for (size_t item = 0; item < items; item++) {
    check_rank(value_at(found, item, rows.type), &rows, item * width, width, rank);
  }
}

static void top_of_short_rows(table rows, size_t width) {
  const size_t k = 1 + random_below(width);
  const bool largest = random_below(2);
  br_map *map = prepare_top_k(rows.arena, rows.type, k, largest, width, BATCH);
  size_t items;
  void *const *found = apply_once(map, &rows, width, &items);
  for (size_t item = 0; item < items; item++) {
    check_top(element_at(found[0], item * k, rows.type), (int32_t *)found[1] + item * k, k, &rows,
              item * width, width, largest, true);
  }
}

static size_t either_way(void) { return random_below(2) ? DIRECTLY : IN_PARTS; }

static void test(table plain) {
  const table filtered = with_mask_and_nulls(plain);
  quantiles_of_a_long_row(random_below(2) ? plain : filtered, either_way());
  quantiles_of_a_long_row(with_groups(filtered, GROUPS), either_way());
  whole_weights_repeat_their_rows(random_below(2) ? plain : filtered, either_way());
  quantiles_of_channels(plain, either_way());
  top_of_a_long_row(plain, true, either_way());
  top_of_a_long_row(filtered, false, either_way());
  if (plain.count == 0) return;
  rank_in_a_long_row(plain, either_way());
  const size_t width = 1 + random_below(random_below(2) ? plain.count : min_size(plain.count, 40));
  quantiles_of_short_rows(random_below(2) ? plain : filtered, width);
  rank_in_short_rows(plain, width);
  top_of_short_rows(plain, width);
}

int main(void) { for_each_table(test); }
