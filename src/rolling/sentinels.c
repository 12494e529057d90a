// Sentinel padding, which lets a network that selects fixed ranks serve windows with missing
// values.
//
// A missing value, or a place beyond the end of a row, is replaced by a sentinel: an infinity. An
// evenly spread fraction q of the sentinels is negative, so the quantile of the other values stays
// within two ranks of where it would be in a full window.
#include "rolling/sentinels.h"

#include "core/lanes.h"
#include "rolling/blend_two.h"
#include "rolling/median_network.h"
#include "select/quantile.h"

// `negative_share` is q in fixed point, with HIGH as 1. A prefix sum counts the sentinels in its
// low 16 bits and the negative ones in its high 16. Windows are shorter than HIGH, so the
// difference of two prefix sums is right even after they wrap.
enum { HIGH = 1 << 16 };

// Where the quantile lies in a window with some number of sentinels, if none of them is negative.
typedef struct {
  double weight;       // NaN if too few values are left.
  uint32_t low, high;  // Ranks, times the stride.
} position;

typedef struct {
  size_t window;
  size_t stride;        // From the network's results for one rank to those for the next.
  position *positions;  // By the number of sentinels.
  uint32_t negative_share;
  uint32_t lowest, highest;  // Of the ranks that a filled window may need.
  size_t full_rank;
} plan;

size_t choose_network_rows(size_t window, dtype real_type, size_t q_count) {
  // Rough nanoseconds per value. Sliding ranks the values once for all q, but each q is dearer
  // until the window is long. Past 2^14, the network's levels outgrow the cache.
  enum { RANKING = 25, SLIDING = 16 };
  const size_t depth = tile_bits(window);
  const double network = (double)(depth * depth * element_size(real_type)) / 36;
  if (depth > 14 || (network - SLIDING) * (double)q_count > RANKING) return 0;
  return 4 * tiles_at_once(window) * (window + 1);
}

INLINE void plan_for_sentinels(plan *made, const br_rolling *self, double q) {
  const size_t window = made->window;
  for (uint32_t sentinels = 0; sentinels <= window; sentinels++) {
    const uint32_t negative = sentinels * made->negative_share / HIGH;
    // Any rank that is selected anyway will do for too few values.
    uint32_t low = made->lowest - negative;
    double weight = NAN;
    if (window - sentinels >= self->min_count) {
      const quantile_rank rank = rank_of_quantile(window - sentinels, q, self->rule);
      low = (uint32_t)rank.low;
      weight = rank.weight;
      made->lowest = min_size(made->lowest, low + negative);
      made->highest = max_size(
          made->highest, low + (weight > 0) + (sentinels * made->negative_share + HIGH - 1) / HIGH);
    }
    made->positions[sentinels] =
        (position){weight, low * made->stride, (low + (weight > 0)) * made->stride};
  }
}

// It may look at a few values more, which at worst sends a full row the slower way.
INLINE bool has_nan(const double *values, size_t count) {
  for (size_t i = 0; i < count; i += 8) {
    v128_t nans = wasm_i32x4_splat(0);
    UNROLL for (size_t j = 0; j < 8; j += 2) {
      const v128_t two = wasm_v128_load(values + i + j);
      nans |= wasm_f64x2_ne(two, two);
    }
    if (wasm_v128_any_true(nans)) return true;
  }
  return false;
}

// Replaces each NaN, and writes the prefix sum up to and including each place.
INLINE void fill_missing(double *values, uint32_t *prefix_sums, size_t count,
                         uint32_t negative_share) {
  const v128_t zero = wasm_i32x4_splat(0);
  const v128_t shares = wasm_u32x4_splat(negative_share);
  const v128_t low_half = wasm_u32x4_splat(HIGH - 1);
  v128_t seen = zero;
  for (size_t i = 0; i < count; i += 4) {
    const v128_t a = wasm_v128_load(values + i);
    const v128_t b = wasm_v128_load(values + i + 2);
    const v128_t a_missing = wasm_f64x2_ne(a, a);
    const v128_t b_missing = wasm_f64x2_ne(b, b);
    const v128_t missing = low_halves(a_missing, b_missing);
    v128_t sums = wasm_i32x4_add(missing, wasm_i64x2_shl(missing, 32));
    sums = wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, zero, 4, 5, 1, 1));
    seen = wasm_i32x4_sub(wasm_i32x4_shuffle(seen, seen, 3, 3, 3, 3), sums);
    const v128_t negatives = wasm_i32x4_mul(seen, shares);
    wasm_v128_store(prefix_sums + i, wasm_i32x4_add(seen, wasm_v128_andnot(negatives, low_half)));
    // The upper halves of the infinities.
    const v128_t signs = wasm_i32x4_shl(wasm_i32x4_lt(negatives & low_half, shares), 31);
    const v128_t tops = (signs | wasm_u32x4_splat(0x7ff00000)) & missing;
    wasm_v128_store(values + i,
                    wasm_v128_andnot(a, a_missing) | wasm_i32x4_shuffle(zero, tops, 0, 4, 1, 5));
    wasm_v128_store(values + i + 2,
                    wasm_v128_andnot(b, b_missing) | wasm_i32x4_shuffle(zero, tops, 2, 6, 3, 7));
  }
}

// `found` has the network's results from rank `lowest` on. Without prefix sums, the windows are
// full.
INLINE pairs pairs_at(const plan *wanted, const double *found, const uint32_t *prefix_sums,
                      size_t i) {
  if (!prefix_sums) {
    return (pairs){wasm_v128_load(found + i), wasm_v128_load(found + wanted->stride + i),
                   wasm_v128_load64_splat(&wanted->positions->weight)};
  }
  double low[2], high[2], weight[2];
  UNROLL for (size_t j = 0; j < 2; j++) {
    const uint32_t in_window = (prefix_sums + i + wanted->window)[j] - (prefix_sums + i)[j];
    const position *at = wanted->positions + in_window % HIGH;
    const uint32_t shift = (in_window / HIGH - wanted->lowest) * wanted->stride + i + j;
    low[j] = found[(uint32_t)(at->low + shift)];
    high[j] = found[(uint32_t)(at->high + shift)];
    weight[j] = at->weight;
  }
  return (pairs){wasm_f64x2_make(low[0], low[1]), wasm_f64x2_make(high[0], high[1]),
                 wasm_f64x2_make(weight[0], weight[1])};
}

// Answers from window i on, and stops at the first two that blend_two cannot do. With no call in
// it, the loop keeps everything in registers.
static __attribute__((noinline)) size_t blend_finite(pairs *last, double *out, const plan *wanted,
                                                     const double *found,
                                                     const uint32_t *prefix_sums, size_t i,
                                                     size_t count) {
  const plan local = *wanted;
  for (; i < count; i += 2) {
    const pairs two = pairs_at(&local, found, prefix_sums, i);
    if (!blend_two(out + i, two)) {
      *last = two;
      break;
    }
  }
  return i;
}

// Answers `count` consecutive windows of one row. They cover `absent` places before its start, then
// `present` values, then places after its end.
INLINE void answer_row(const br_rolling *self, const plan *wanted, double *out, size_t count,
                       const double *values, size_t absent, size_t present) {
  // One more than they cover, since windows are blended in pairs.
  const size_t places = count + wanted->window;
  size_t lowest = wanted->full_rank;
  size_t rank_count = wanted->positions->weight > 0 ? 2 : 1;
  uint32_t *prefix_sums = NULL;
  if (present < places - 1 || has_nan(values, present)) {
    // Every bit set is a NaN.
    double *filled = memset(new_rows(self, places), 0xff, places * sizeof *filled);
    memcpy(filled + absent, values, present * sizeof *filled);
    prefix_sums = NEW_ARRAY(self->arena, uint32_t, places + 1);
    prefix_sums[0] = 0;
    fill_missing(filled, prefix_sums + 1, places, wanted->negative_share);
    values = filled;
    lowest = wanted->lowest;
    rank_count = wanted->highest - lowest + 1;
  }

  // A window with too few values may read one rank more.
  double *found =
      prefix_sums || rank_count > 1 ? new_rows(self, (rank_count + 1) * wanted->stride) : out;
  BY_KEYS(self->real_type, select_in_windows, self->arena, found, wanted->stride, values, count,
          wanted->window, lowest, rank_count);
  if (found == out) return;
  pairs last;
  for (size_t i = 0; (i = blend_finite(&last, out, wanted, found, prefix_sums, i, count)) < count;
       i += 2) {
    blend_each(out + i, last);
  }
}

void answer_by_network(const br_rolling *self, double q) {
  const size_t window = self->before + 1 + self->after;
  plan wanted = {.window = window,
                 .stride = at_most(self->width, self->ready) + self->network_rows,
                 .positions = NEW_ARRAY(self->arena, position, window + 1),
                 .negative_share = (uint32_t)(q * HIGH),
                 .lowest = window,
                 .full_rank = (size_t)rank_of_quantile(window, q, self->rule).low};
  plan_for_sentinels(&wanted, self, q);
  void *mark = br_mark(self->arena);
  for (size_t done = 0, count; done < self->ready; done += count) {
    const size_t at = self->first + done;
    const uint64_t column = (self->first_row + at) % self->width;
    const size_t before = at_most(column, self->before);
    count = at_most(self->width - column, self->ready - done);
    const size_t after = at_most(self->width - column - count, self->after);
    answer_row(self, &wanted, self->answers + done, count, self->values + at - before,
               self->before - before, before + count + after);
    br_release(self->arena, mark);
  }
}
