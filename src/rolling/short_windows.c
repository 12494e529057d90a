// Enumeration sort: a value's rank in a window is the number of values there that precede it. That
// is quadratic in the window, but has no branch, and each byte lane counts for its own window.
// Neighbouring windows share their comparisons.
//
// A value's age in a window is how many rows before the window's last it lies.
#include "rolling/short_windows.h"

#include "core/lanes.h"
#include "rolling/blend_two.h"
#include "select/quantile.h"

enum {
  // The rows that a tile's windows end at. Their counts take half of x86-64's registers.
  VECTORS = 8,
  TILE = 16 * VECTORS,
  // Earlier rows that those windows may reach.
  MARGIN = MAX_SHORT_WINDOW,
};

#define EACH_VECTOR(v) UNROLL for (size_t v = 0; (v) < VECTORS; (v)++)

// Where the quantile lies among some number of values.
typedef struct {
  double weight;  // NaN if they are too few.
  uint8_t ranks[2];
} position;

// What is known of each row, and of the window that ends there, for one age.
typedef struct {
  uint8_t precedes[MARGIN + TILE];  // A mask: whether the value of that age is at most the row's.
  uint8_t lower_after[MARGIN + TILE];  // How many younger values are below the one of that age.
  v128_t is_inside[VECTORS];
} by_age;

typedef struct {
  double values[2 * MARGIN + TILE];  // With infinity for a missing one.
  uint8_t lengths[TILE];
  uint8_t counts[TILE];    // Of each window's values that are not missing.
  uint8_t ranks[2][TILE];  // That each window's quantile lies between.
  uint8_t found[2][TILE];  // The ages of the values that have those ranks.
  by_age ages[MAX_SHORT_WINDOW];
} tile;

// Takes the windows that end at `count` rows from `first`, and returns the length of the longest.
static size_t load_tile(tile *self, const double *values, const row_range *windows, size_t first,
                        size_t count) {
  const size_t before = first - windows->start;
  values += windows->start;
  v128_t nans = wasm_i64x2_const_splat(0);
  for (size_t i = 0; i < before + count; i += 2) {
    const v128_t two = wasm_v128_load(values + i);
    nans |= wasm_f64x2_ne(two, two);
    wasm_v128_store(self->values + 2 * MARGIN - before + i,
                    wasm_f64x2_pmin(wasm_f64x2_splat(INFINITY), two));
  }
  size_t longest = 0;
  for (size_t i = 0; i < count; i++) {
    const size_t length = self->lengths[i] = first + i + 1 - windows[i].start;
    longest = max_size(longest, length);
  }
  memcpy(self->counts, self->lengths, TILE);
  if (!wasm_v128_any_true(nans)) return longest;
  uint8_t missing[1 + MARGIN + TILE] = {0};  // Prefix sums.
  for (size_t i = 0; i < before + count; i++) missing[i + 1] = missing[i] + isnan(values[i]);
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < count; i++)
    self->counts[i] -= missing[before + i + 1] - missing[before + i + 1 - self->lengths[i]];
  return longest;
}

static void compare_ages(tile *self, size_t longest) {
  const double *values = self->values + MARGIN;
  for (size_t age = 1; age < longest; age++) {
    by_age *own = self->ages + age;
    for (size_t i = (MARGIN - longest + age) & ~15U; i < MARGIN + TILE; i += 16) {
      v128_t masks[8];
      UNROLL for (size_t j = 0; j < 8; j++) {
        masks[j] = wasm_f64x2_le(wasm_v128_load(values + i - age + 2 * j),
                                 wasm_v128_load(values + i + 2 * j));
      }
      const v128_t precedes =
          mask_bytes(low_halves(masks[0], masks[1]), low_halves(masks[2], masks[3]),
                     low_halves(masks[4], masks[5]), low_halves(masks[6], masks[7]));
      wasm_v128_store(own->precedes + i, precedes);
      wasm_v128_store(own->lower_after + i,
                      wasm_i8x16_sub(wasm_v128_load(own[-1].lower_after + i - 1), ~precedes));
    }
    for (size_t v = 0; v < VECTORS; v++)
      own->is_inside[v] =
          wasm_i8x16_gt(wasm_v128_load(self->lengths + 16 * v), wasm_u8x16_splat(age));
  }
}

static void find_ages(tile *self, size_t longest) {
  // Age 0 has a rank if no other does.
  memset(self->found, 0, sizeof self->found);
  for (size_t age = 1; age < longest; age++) {
    const by_age *own = self->ages + age;
    v128_t ranks[VECTORS];
    EACH_VECTOR(v) ranks[v] = wasm_v128_load(own->lower_after + MARGIN + 16 * v);
    const uint8_t *precedes = self->ages[1].precedes + MARGIN - age;
    for (const by_age *older = own + 1; older < self->ages + longest;
         older++, precedes += sizeof *older) {
      EACH_VECTOR(v)
      ranks[v] = wasm_i8x16_sub(ranks[v], older->is_inside[v] & wasm_v128_load(precedes + 16 * v));
    }
    EACH_VECTOR(v) {
      const v128_t ages = own->is_inside[v] & wasm_u8x16_splat(age);
      UNROLL for (size_t side = 0; side < 2; side++) {
        const v128_t has_rank = wasm_i8x16_eq(ranks[v], wasm_v128_load(self->ranks[side] + 16 * v));
        uint8_t *found = self->found[side] + 16 * v;
        wasm_v128_store(found, wasm_v128_load(found) | (ages & has_rank));
      }
    }
  }
}

void answer_by_counting(const br_rolling *self, double q) {
  position positions[MAX_SHORT_WINDOW + 1];
  for (size_t count = 0; count <= self->longest_window; count++) {
    positions[count] = (position){.weight = NAN};
    if (count < self->min_count) continue;
    const quantile_rank rank = rank_of_quantile(count, q, self->rule);
    positions[count] = (position){rank.weight, {(uint8_t)rank.low, (uint8_t)upper_rank(rank)}};
  }
  tile *work = NEW_ARRAY(self->arena, tile, 1);
  memset(work->ages, 0, sizeof *work->ages);
  const size_t ready = self->ready;
  double *answers = self->answers;
  for (size_t done = 0; done < ready; done += TILE) {
    const size_t count = min_size(TILE, ready - done);
    const size_t longest =
        load_tile(work, self->values, self->windows + done, self->first + done, count);
    if (count % 2) work->counts[count] = 0;  // Windows are blended in pairs.
#pragma clang loop unroll_count(4)
    for (size_t i = 0; i < count; i++) {
      const position *at = positions + work->counts[i];
      work->ranks[0][i] = at->ranks[0];
      work->ranks[1][i] = at->ranks[1];
    }
    compare_ages(work, longest);
    find_ages(work, longest);
    for (size_t i = 0; i < count; i += 2) {
      const double *last = work->values + 2 * MARGIN + i;
      // Adding 0 turns -0 into 0.
      const pairs two = {
          wasm_f64x2_add(wasm_f64x2_make(last[-work->found[0][i]], last[1 - work->found[0][i + 1]]),
                         wasm_f64x2_const_splat(0)),
          wasm_f64x2_make(last[-work->found[1][i]], last[1 - work->found[1][i + 1]]),
          wasm_f64x2_make(positions[work->counts[i]].weight,
                          positions[work->counts[i + 1]].weight)};
      if (!blend_two(answers + done + i, two)) blend_each(answers + done + i, two);
    }
  }
  // Rows with equal stamps share the window that ends at the last of them.
  const row_range *windows = self->windows;
  const size_t origin = self->first + 1;
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < ready; i++) answers[i] = answers[windows[i].end - origin];
}
