// Extent, moments, bincount and the order check, against plain loops.
#include <math.h>

#include "core/arena.h"
#include "driving.h"
#include "harness.h"
#include "histogram/counting.h"
#include "search/searches.h"

static void extent_is_the_ends_of_a_sort(table rows, size_t parts) {
  number *sorted = NEW_ARRAY(rows.arena, number, rows.count);
  const size_t count = sorted_numbers(sorted, &rows, 0, rows.count, -1);
  const br_array *ends = reduce(begin_extent(rows.arena, rows.type, false), &rows, parts);
  CHECK(ends->length == (count > 0 ? 2 : 0));
  if (count == 0) return;
  CHECK(value_at(ends->data, 0, rows.type) == sorted[0]);
  CHECK(value_at(ends->data, 1, rows.type) == sorted[count - 1]);
}

static void moments_are_sums_of_powers(table rows, size_t parts) {
  double sums[4] = {0};
  for (size_t row = 0; row < rows.count; row++) {
    const double distance = ((double)number_in(&rows, row) - 40) / 2;
    if (!is_present(&rows, row) || isnan(distance)) continue;
    for (int power = 0; power < 4; power++) sums[power] += pow(distance, power);
  }
  br_reduction *self = begin_moments(rows.arena, rows.type, 0, 99, 40, 0.5);
  const double *found = reduce(self, &rows, parts)->data;
  for (int power = 0; power < 4; power++) CHECK(found[power] == sums[power]);
}

typedef struct {
  br_reduction *reduction;
  const table *rows;
  size_t parts;
  const br_array *results;
} attempt;

static void try_reducing(void *context) {
  attempt *self = context;
  self->results = reduce(self->reduction, self->rows, self->parts);
}

static void bincount_counts_or_names_the_first_bad_row(table rows, size_t parts) {
  enum { LEAST = 5, LONGEST = 1 << 16 };
  double *counts = NEW_ZEROED(rows.arena, double, LONGEST);
  size_t length = LEAST;
  size_t row = 0;
  for (; row < rows.count; row++) {
    const number value = number_in(&rows, row);
    if (!is_present(&rows, row) || isnan(value)) continue;
    if (value < 0 || value >= MAX_BINS || value != floorl(value)) break;
    // So long a table would only slow the test.
    if (value >= LONGEST) return;
    counts[(size_t)value] += rows.weights ? rows.weights[row] : 1;
    if (value >= length) length = (size_t)value + 1;
  }
  attempt run = {begin_bincount(rows.arena, rows.type, LEAST, rows.weights, (double)rows.count),
                 &rows, parts, NULL};
  if (fails(try_reducing, &run)) {
    CHECK(last_failure.what == FAULT_UNCOUNTABLE && last_failure.detail == (double)row);
    return;
  }
  CHECK(row == rows.count && run.results->length == length);
  for (size_t i = 0; i < length; i++) CHECK(((double *)run.results->data)[i] == counts[i]);
}

static void order_check_finds_a_fall_or_a_turn(table rows, size_t width, bool may_fall,
                                               size_t parts) {
  bool falls = false;
  bool rises = false;
  size_t row = 1;
  for (; row < rows.count; row++) {
    if (row % width == 0) continue;
    const int step = compare_numbers(number_in(&rows, row), number_in(&rows, row - 1));
    falls |= step < 0;
    rises |= step > 0;
    if (falls && (rises || !may_fall)) break;
  }
  attempt run = {begin_order_check(rows.arena, rows.type, (double)width, may_fall), &rows, parts,
                 NULL};
  if (!fails(try_reducing, &run)) {
    CHECK(row >= rows.count && *(bool *)run.results->data == falls);
    return;
  }
  CHECK(last_failure.what == (may_fall ? FAULT_TURNS : FAULT_FALLS));
  // A part cannot see the rows before it, so it may fail at a later one.
  CHECK(parts == DIRECTLY ? last_failure.detail == (double)row
                          : last_failure.detail >= (double)row);
  CHECK(last_failure.detail < (double)rows.count);
}

static void test(table plain) {
  const table filtered = with_mask_and_nulls(plain);
  for (size_t parts = DIRECTLY; parts <= IN_PARTS; parts += IN_PARTS) {
    extent_is_the_ends_of_a_sort(plain, parts);
    extent_is_the_ends_of_a_sort(filtered, parts);
    bincount_counts_or_names_the_first_bad_row(plain, parts);
    bincount_counts_or_names_the_first_bad_row(with_weights(filtered), parts);
    order_check_finds_a_fall_or_a_turn(plain, plain.count, true, parts);
    order_check_finds_a_fall_or_a_turn(plain, 1 + random_below(600), false, parts);
    if (plain.shape != WHOLE_NUMBERS) continue;
    moments_are_sums_of_powers(plain, parts);
    moments_are_sums_of_powers(filtered, parts);
  }
}

int main(void) { for_each_table(test); }
