// A selection network that neighbouring windows share, after Adams, "Fast median filters using
// separable sorting networks" (2021). Each lane works on its own part of the values.
//
// Values are cut into tiles of one more than a window, padded with infinities to a power of two, T.
// Window j of a tile is then what follows place j in that tile and what precedes it in the next.
// The windows of a run of H places have all but H - 1 values in common, so only H of those can have
// the wanted rank in any of them. Each half of the run has H / 2 more values in common, which
// narrow these candidates to H / 2; and so on, from T / 2 down to one.
#include "rolling/median_network.h"

#include "core/arena.h"
#include "core/key.h"

// Each index below `count` in which these bits are clear.
#define EACH_WITHOUT(bits, i, count) \
  for (size_t i = 0; (i) < (count); (i) = (((i) | (bits)) + 1) & ~(bits))

// The first index of each pair. If `count` is odd, the first two overlap.
#define EACH_PAIR(i, count) for (size_t i = 0; (i) < (count); (i) += 2 - (((count) ^ (i)) & 1))

// The next log2(fan_in) stages of a bitonic merge, in registers. `mirror` reverses each upper half.
// Sizes are in bytes, which saves a shift for each address.
INLINE void merge_stages(char *to, const char *from, size_t bytes, size_t size, size_t mirror,
                         size_t fan_in) {
  const size_t step = size / fan_in;
  const ptrdiff_t upper_step = mirror ? -(ptrdiff_t)step : (ptrdiff_t)step;
  EACH_WITHOUT((size - step) | (sizeof(v128_t) - 1), i, bytes) {
    const char *upper = from + ((i + size / 2) ^ mirror);
    v128_t v[8];
    UNROLL for (size_t j = 0; j < fan_in / 2; j++) {
      v[j] = wasm_v128_load(from + i + j * step);
      v[j + fan_in / 2] = wasm_v128_load(upper + (ptrdiff_t)j * upper_step);
    }
    UNROLL for (size_t gap = fan_in / 2; gap > 0; gap /= 2) {
      UNROLL for (size_t j = 0; j < fan_in; j++) {
        if (j & gap) continue;
        const v128_t low = REALS(pmin)(v[j], v[j + gap]);
        v[j + gap] = REALS(pmax)(v[j], v[j + gap]);
        v[j] = low;
      }
    }
    UNROLL for (size_t j = 0; j < fan_in; j++) wasm_v128_store(to + i + j * step, v[j]);
  }
}

// Sorts each run of `length`, up to the one that holds `last`. From another buffer, a run is two
// sorted halves; in place, it is bitonic.
static void merge_runs(v128_t *to, const v128_t *from, size_t last, size_t length) {
  const size_t bytes = ((last | (length - 1)) + 1) * sizeof *to;
  for (size_t size = length * sizeof *to; size > sizeof *to; size /= 8, from = to) {
    const size_t mirror = from == to ? 0 : size / 2 - sizeof *to;
    if (size >= 8 * sizeof *to) {
      merge_stages((char *)to, (const char *)from, bytes, size, mirror, 8);
    } else if (size == 4 * sizeof *to) {
      merge_stages((char *)to, (const char *)from, bytes, 4 * sizeof *to, mirror, 4);
    } else {
      merge_stages((char *)to, (const char *)from, bytes, 2 * sizeof *to, 0, 2);
    }
  }
}

// For each half of a tile, copies `length` of its common values from rank `first` on, with
// infinities for ranks that they lack.
__attribute__((noinline)) static void copy_common(v128_t *to, const v128_t *left,
                                                  const v128_t *right, size_t count, size_t half,
                                                  ptrdiff_t first, size_t length) {
  EACH_WITHOUT(2 * half - length, i, count) {
    const ptrdiff_t rank = first + (ptrdiff_t)(i & (half - 1));
    if ((size_t)rank < half) {
      to[i] = (left + i)[first + (ptrdiff_t)half];
      to[i + half] = (right + i)[first];
    } else {
      to[i] = to[i + half] = REALS(splat)(rank < 0 ? -INFINITY : INFINITY);
    }
  }
}

// Gives each half of a run the middle third of the run's candidates and the values that this half
// adds, in bitonic order.
INLINE void halve_runs(v128_t *candidates, const v128_t *left, const v128_t *right, size_t count,
                       size_t half) {
  EACH_WITHOUT(half, i, count) {
    const v128_t low = candidates[i];
    const v128_t high = candidates[i + half];
    const size_t mirrored = i ^ (half - 1);
    candidates[i] = REALS(pmin)(REALS(pmax)(left[mirrored + half], low), high);
    candidates[i + half] = REALS(pmin)(REALS(pmax)(right[mirrored], low), high);
  }
}

// The same, but the first place of each run in `below` and `above` also keeps the nearest value
// that was dropped on that side. Those become the two neighbouring ranks, at little cost.
INLINE void halve_runs_between(v128_t *below, v128_t *candidates, v128_t *above, const v128_t *left,
                               const v128_t *right, size_t count, size_t half) {
  for (size_t run = 0; run < count; run += 2 * half) {
    v128_t under[2] = {below[run], below[run]};
    v128_t over[2] = {above[run], above[run]};
    size_t i = run;
    do {
      const v128_t low = candidates[i];
      const v128_t high = candidates[i + half];
      const size_t mirrored = i ^ (half - 1);
      const v128_t added[2] = {left[mirrored + half], right[mirrored]};
      UNROLL for (size_t side = 0; side < 2; side++) {
        candidates[i + side * half] = REALS(pmin)(REALS(pmax)(added[side], low), high);
        under[side] = REALS(pmax)(under[side], REALS(pmin)(added[side], low));
        over[side] = REALS(pmin)(over[side], REALS(pmax)(added[side], high));
      }
    } while (++i < run + half);
    UNROLL for (size_t side = 0; side < 2; side++) {
      below[run + side * half] = under[side];
      above[run + side * half] = over[side];
    }
  }
}

// Writes each window's value of this rank to the first level of `found`, and if `three`, those of
// the next two ranks to the next two levels.
INLINE void descend(v128_t *found, const v128_t *left, const v128_t *right, size_t level_size,
                    size_t last, size_t depth, size_t rank, bool three) {
  size_t half = 1U << (depth - 1);
  const ptrdiff_t first = (ptrdiff_t)(rank + 1 - half);
  v128_t *candidates = three ? found + level_size : found;
  v128_t *above = found + 2 * level_size;
  left += (depth - 1) * level_size;
  right += (depth - 1) * level_size;
  copy_common(candidates, left, right, level_size, half, first + three, half);
  if (three) {
    copy_common(found, left, right, level_size, half, first, 1);
    copy_common(above, left, right, level_size, half, (ptrdiff_t)rank + 2, 1);
  }
  while (half /= 2) {
    const size_t count = (last | (2 * half - 1)) + 1;
    left -= level_size;
    right -= level_size;
    if (three) {
      halve_runs_between(found, candidates, above, left, right, count, half);
    } else {
      halve_runs(candidates, left, right, count, half);
    }
    merge_runs(candidates, candidates, last, half);
  }
}

// Lane l of out[i] is values[l * apart + i].
INLINE void to_lanes(v128_t *out, const double *values, size_t count, size_t apart) {
  EACH_PAIR(i, count) {
    v128_t two[LANES];
    UNROLL for (size_t l = 0; l < LANES; l++) two[l] = wasm_v128_load(values + l * apart + i);
#if KEY_BITS == 32
    UNROLL for (size_t l = 0; l < LANES; l++) two[l] = wasm_f32x4_demote_f64x2_zero(two[l]);
    UNROLL for (size_t l = 0; l < 2; l++) {
      two[l] = wasm_i32x4_shuffle(two[2 * l], two[2 * l + 1], 0, 4, 1, 5);
    }
#endif
    out[i] = wasm_i64x2_shuffle(two[0], two[1], 0, 2);
    out[i + 1] = wasm_i64x2_shuffle(two[0], two[1], 1, 3);
  }
}

// The reverse. Adding 0 turns -0 into 0.
INLINE void from_lanes(double *out, const v128_t *lanes, size_t count, size_t apart) {
  EACH_PAIR(i, count) {
    const v128_t a = REALS(add)(lanes[i], REALS(splat)(0));
    const v128_t b = REALS(add)(lanes[i + 1], REALS(splat)(0));
#if KEY_BITS == 32
    const v128_t front = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    const v128_t back = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    v128_t two[] = {front, wasm_i64x2_shuffle(front, front, 1, 1), back,
                    wasm_i64x2_shuffle(back, back, 1, 1)};
    UNROLL for (size_t l = 0; l < LANES; l++) two[l] = wasm_f64x2_promote_low_f32x4(two[l]);
#else
    const v128_t two[] = {wasm_i64x2_shuffle(a, b, 0, 2), wasm_i64x2_shuffle(a, b, 1, 3)};
#endif
    UNROLL for (size_t l = 0; l < LANES; l++) wasm_v128_store(out + l * apart + i, two[l]);
  }
}

void KEYED(select_in_windows)(br_arena *arena, double *out, size_t stride, const double *values,
                              size_t count, size_t window, size_t lowest, size_t rank_count) {
  const size_t length = window + 1;
  const size_t depth = tile_bits(window);
  const size_t tile = 1U << depth;
  const size_t per_lane = (count - 1) / (LANES * length) + 1;
  const size_t tiles = min_size(per_lane, tiles_at_once(window));
  const size_t level_size = tiles * tile;
  // Each lane of each of these tiles goes through this many consecutive values.
  const size_t part = ((per_lane - 1) / tiles + 1) * length;
  // A level's last place that is not padding. Runs past it need no work.
  const size_t last = level_size - tile + window;

  // Level k of a tile has its runs of 2^k sorted.
  v128_t *found = NEW_ARRAY(arena, v128_t, (3 + 2 * depth) * level_size);
  v128_t *left = found + 3 * level_size;
  v128_t *right = left + depth * level_size;
  for (size_t level = 0; level < 2 * depth; level++) {
    for (size_t i = length; i < level_size; i++)
      left[level * level_size + i] = REALS(splat)(INFINITY);
  }

  for (size_t at = 0; at <= part; at += length) {
    for (size_t t = 0; t < tiles; t++) {
      to_lanes(right + t * tile, values - 1 + t * part + at, length, tiles * part);
    }
    for (size_t level = 1; level < depth; level++) {
      merge_runs(right + level * level_size, right + (level - 1) * level_size, last, 1U << level);
    }
    for (size_t r = 0; at > 0 && r < rank_count; r++) {
      if (r % 3 == 0) {
        descend(found, left, right, level_size, last, depth, lowest + r, r + 1 < rank_count);
      }
      for (size_t t = 0; t < tiles; t++) {
        from_lanes(out + r * stride + t * part + at - length, found + r % 3 * level_size + t * tile,
                   length, tiles * part);
      }
    }
    v128_t *old = left;
    left = right;
    right = old;
  }
}
