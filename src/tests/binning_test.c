// Histograms, searches and masks, against a comparison of each value with the edges.
#include <math.h>

#include "core/arena.h"
#include "core/lanes.h"
#include "driving.h"
#include "harness.h"
#include "histogram/counting.h"

enum { GROUPS = 3, MAX_EDGES = 40 };

typedef struct {
  double at[MAX_EDGES];
  size_t count;
  closed end;
} edges;

// They are values of the column, so that many rows lie on them.
static edges edges_among(const table *rows, const void *column) {
  number drawn[MAX_EDGES] = {-1, 50};
  const size_t count = rows->count ? 2 + random_below(MAX_EDGES - 1) : 2;
  for (size_t i = 2; i < count; i++) {
    drawn[i] = (double)value_at(column, random_below(rows->count), rows->type);
  }
  sort_numbers(drawn, count);
  edges found = {.end = (closed)random_below(3)};
  for (size_t i = 0; i < count; i++) {
    if (!isnan(drawn[i]) && (i == 0 || drawn[i] > drawn[i - 1])) {
      found.at[found.count++] = (double)drawn[i];
    }
  }
  return found;
}

// -1 is below, and the number of bins is above.
static ptrdiff_t bin_of(number value, const edges *of) {
  ptrdiff_t bin = -1;
  for (size_t i = 0; i < of->count; i++) {
    const bool is_last = i + 1 == of->count;
    const bool ends_a_bin = of->end == CLOSED_RIGHT || (of->end == CLOSED_AS_NUMPY && is_last);
    bin += ends_a_bin ? value > of->at[i] : value >= of->at[i];
  }
  return bin;
}

static double tuning(const table *rows) { return random_below(2) ? (double)rows->count : 1e9; }

static bin_mapper *axis_of(const table *rows, const edges *of) {
  return edges_mapper(rows->arena, rows->type, of->at, of->count, of->end, false, tuning(rows));
}

static void histogram_counts_each_cell(table rows, size_t parts) {
  const edges x = edges_among(&rows, rows.values);
  const edges y =
      rows.second ? edges_among(&rows, rows.second) : (edges){{0, 0}, 2, CLOSED_AS_NUMPY};
  const ptrdiff_t height = (ptrdiff_t)x.count - 1;
  const ptrdiff_t width = (ptrdiff_t)y.count - 1;
  const size_t cell_count = (size_t)(height * width * (rows.groups ? GROUPS : 1));
  double *cells = NEW_ZEROED(rows.arena, double, cell_count);
  double outside[3] = {0};
  for (size_t row = 0; row < rows.count; row++) {
    if (!is_present(&rows, row)) continue;
    const number value = number_in(&rows, row);
    const double weight = rows.weights ? rows.weights[row] : 1;
    const ptrdiff_t i = bin_of(value, &x);
    const ptrdiff_t j = bin_of(rows.second ? value_at(rows.second, row, rows.type) : 0, &y);
    if (isnan(value)) {
      outside[2]++;
    } else if (i < 0 || i == height) {
      outside[i > 0] += weight;
    } else if (j >= 0 && j < width) {
      cells[((rows.groups ? rows.groups[row] : 0) * height + i) * width + j] += weight;
    }
  }
  const dtype count_types[] = {DTYPE_FLOAT64, DTYPE_INT32, DTYPE_INT64};
  const dtype as = count_types[rows.weights ? 0 : random_below(3)];
  br_reduction *self =
      begin_histogram(rows.arena, axis_of(&rows, &x), rows.second ? axis_of(&rows, &y) : NULL,
                      rows.groups ? GROUPS : 0, rows.weights, as, tuning(&rows));
  const br_array *found = reduce(self, &rows, parts);
  CHECK(found->length == cell_count);
  for (size_t i = 0; i < cell_count; i++) CHECK(value_at(found->data, i, as) == cells[i]);
  if (rows.second || rows.groups) return;
  for (size_t i = 0; i < 3; i++) CHECK(((double *)found[1].data)[i] == outside[i]);
}

// Both rules make bins of width 4 from 8 to 72, and the outer two take whatever lies beyond.
static void fixed_width_bins_clamp(table rows, bool as_tensorflow, size_t parts) {
  enum { LO = 8, STEP = 4, BINS = 16, HI = LO + STEP * BINS };
  double counts[BINS] = {0};
  for (size_t row = 0; row < rows.count; row++) {
    const number value = number_in(&rows, row);
    size_t bin = 0;
    while (bin + 1 < BINS && value >= LO + STEP * (bin + 1)) bin++;
    counts[bin] += is_present(&rows, row) && !isnan(value);
  }
  br_call *call = open_call(&rows, 0, rows.count);
  call->defers = true;
  const void *self =
      br_histogram_fixed_width(call, LO, HI, NULL, BINS, as_tensorflow, DTYPE_FLOAT64);
  const double *found = reduce((br_reduction *)self, &rows, parts)->data;
  for (size_t bin = 0; bin < BINS; bin++) CHECK(found[bin] == counts[bin]);
}

static size_t entries_before(number value, const number *sorted, size_t length, bool left) {
  size_t lo = 0;
  while (lo < length) {
    const size_t middle = (lo + length) / 2;
    if (compare_numbers(sorted[middle], value) < !left) {
      lo = middle + 1;
    } else {
      length = middle;
    }
  }
  return lo;
}

static void searches_count_the_entries_before(table rows, size_t length, bool left) {
  const table row = new_table(rows.arena, rows.type, RISING, length);
  number *sorted = NEW_ARRAY(rows.arena, number, length);
  for (size_t i = 0; i < length; i++) sorted[i] = number_in(&row, i);
  // Some of the values are entries.
  const size_t size = element_size(rows.type);
  rows.values = alloc_copy(rows.arena, rows.values, rows.count * size);
  memcpy(rows.values, row.values, min_size(rows.count / 2, length) * size);

  rows.sorted = row.values;
  rows.mask = NULL;
  const dtype as = left ? DTYPE_INT32 : DTYPE_INT64;
  br_call *call = open_call(&rows, 0, rows.count);
  const void *found = new_output(call, as);
  br_search(call, 1, rows.type, 0, (double)length, 1, 1, left, false, false, as);
  for (size_t i = 0; i < rows.count; i++) {
    CHECK(value_at(found, i, as) == entries_before(number_in(&rows, i), sorted, length, left));
  }
}

static void each_row_is_searched_in_its_own(table rows, bool left) {
  enum { WIDTH = 3, LENGTH = 11, MAX_ITEMS = 1000 };
  const size_t items = min_size(rows.count / WIDTH, MAX_ITEMS);
  if (items == 0) return;
  const void *sorted = rows.sorted = new_values(rows.arena, rows.type, RISING, items * LENGTH);
  br_call *call = open_call(&rows, 0, items * WIDTH);
  const int32_t *found = new_output(call, DTYPE_INT32);
  br_search(call, (double)items, rows.type, 0, LENGTH, 1, 1, left, false, false, DTYPE_INT32);
  for (size_t i = 0; i < items * WIDTH; i++) {
    number own[LENGTH];
    for (size_t j = 0; j < LENGTH; j++)
      own[j] = value_at(sorted, i / WIDTH * LENGTH + j, rows.type);
    CHECK((size_t)found[i] == entries_before(number_in(&rows, i), own, LENGTH, left));
  }
}

static void a_mask_keeps_what_is_within_bounds(table rows) {
  const edges among = edges_among(&rows, rows.values);
  const double lo = among.at[among.count / 4];
  const double hi = among.at[among.count / 2];
  br_call *call = open_call(&rows, 0, rows.count);
  const uint8_t *found = new_output(call, DTYPE_BOOL);
  br_in_range(call, lo, 0, true, hi, 0, false);
  for (size_t row = 0; row < rows.count; row++) {
    const number value = number_in(&rows, row);
    CHECK(found[row] == (is_present(&rows, row) && value >= lo && value < hi));
  }
}

static void test(table plain) {
  const table filtered = with_mask_and_nulls(plain);
  table pairs = with_groups(filtered, GROUPS);
  pairs.second = new_values(plain.arena, plain.type, ANY_BITS, plain.count);
  for (size_t parts = DIRECTLY; parts <= IN_PARTS; parts += IN_PARTS) {
    histogram_counts_each_cell(plain, parts);
    histogram_counts_each_cell(with_weights(filtered), parts);
    histogram_counts_each_cell(pairs, parts);
    fixed_width_bins_clamp(plain, false, parts);
    fixed_width_bins_clamp(filtered, true, parts);
  }
  searches_count_the_entries_before(plain, 1 + random_below(20), random_below(2));
  searches_count_the_entries_before(filtered, 1 + random_below(3000), random_below(2));
  each_row_is_searched_in_its_own(plain, random_below(2));
  a_mask_keeps_what_is_within_bounds(filtered);
}

int main(void) { for_each_table(test); }
