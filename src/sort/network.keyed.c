// A sorting network in vectors. The keys are a matrix with a vector for each row. Batcher's
// odd-even merge sort orders all its columns at once, and bitonic merges then join the columns, so
// few steps compare keys in different lanes.
#include "sort/network.h"

enum { MAX_ROWS = NETWORK_KEYS / LANES, MAX_PADDING = NETWORK_KEYS / 2 };

// Batcher's odd-even merge sort of 16 rows, with a hex digit for each row. The first 5 steps sort 4
// rows, and the first 19 sort 8.
static const uint8_t STEPS[63] = {
    0x01, 0x23, 0x02, 0x13, 0x12, 0x45, 0x67, 0x46, 0x57, 0x56, 0x04, 0x26, 0x24, 0x15, 0x37, 0x35,
    0x12, 0x34, 0x56, 0x89, 0xab, 0x8a, 0x9b, 0x9a, 0xcd, 0xef, 0xce, 0xdf, 0xde, 0x8c, 0xae, 0xac,
    0x9d, 0xbf, 0xbd, 0x9a, 0xbc, 0xde, 0x08, 0x4c, 0x48, 0x2a, 0x6e, 0x6a, 0x24, 0x68, 0xac, 0x19,
    0x5d, 0x59, 0x3b, 0x7f, 0x7b, 0x35, 0x79, 0xbd, 0x12, 0x34, 0x56, 0x78, 0x9a, 0xbc, 0xde};

// A maximum with a stretch of these keeps the keys, and turns what lies past them into padding.
static const key FLOORS[2 * MAX_PADDING] = {
    [0 ... MAX_PADDING - 1] = KEY_BITS == 32 ? KEY_MIN : 0,
    [MAX_PADDING... 2 * MAX_PADDING - 1] = KEY_BITS == 32 ? KEY_MAX : INFINITY_KEY};

// Where `b` is NaN, this gives `a`.
INLINE v128_t larger(v128_t a, v128_t b) {
  return KEY_BITS == 32 ? wasm_i32x4_max(a, b) : wasm_f64x2_pmax(a, b);
}

INLINE void order_pair(v128_t *low, v128_t *high) {
  const v128_t least = KEY_BITS == 32 ? wasm_i32x4_min(*low, *high) : wasm_f64x2_pmin(*low, *high);
  *high = larger(*low, *high);
  *low = least;
}

// Engines have one instruction for each of these shuffles, and three for most others.
INLINE void interleave_halves(v128_t *a, v128_t *b) {
  const v128_t first = wasm_i64x2_shuffle(*a, *b, 0, 2);
  *b = wasm_i64x2_shuffle(*a, *b, 1, 3);
  *a = first;
}

INLINE void interleave(v128_t *a, v128_t *b) {
  if (KEY_BITS == 64) {
    interleave_halves(a, b);
    return;
  }
  const v128_t first = wasm_i32x4_shuffle(*a, *b, 0, 4, 1, 5);
  *b = wasm_i32x4_shuffle(*a, *b, 2, 6, 3, 7);
  *a = first;
}

// Sorts columns that rise and then fall, or the reverse.
INLINE void sort_bitonic_columns(v128_t *row, size_t rows) {
  UNROLL for (size_t apart = MAX_ROWS / 2; apart > 0; apart /= 2) {
    UNROLL for (size_t i = 0; i < MAX_ROWS; i++) {
      if (i + apart < rows && !(i & apart)) order_pair(&row[i], &row[i + apart]);
    }
  }
}

// Afterwards the keys ascend down the first column, then down the second, and so on.
INLINE void sort_matrix(v128_t *row, size_t rows) {
  UNROLL for (size_t i = 0; i < (rows == 4 ? 5 : rows == 8 ? 19 : 63); i++) {
    order_pair(&row[STEPS[i] / 16], &row[STEPS[i] % 16]);
  }
  // Columns that are half a vector apart merge into neighbouring ones.
  UNROLL for (size_t i = 0; i < rows / 2; i++) {
    v128_t *mirror = &row[rows - 1 - i];
    *mirror = wasm_i64x2_shuffle(*mirror, *mirror, 1, 0);
    order_pair(&row[i], mirror);
    interleave(&row[i], mirror);
  }
  sort_bitonic_columns(row, rows);
  if (LANES == 2) return;
  // Then the two pairs of columns merge.
  UNROLL for (size_t i = 0; i < rows / 2; i++) {
    v128_t *mirror = &row[rows - 1 - i];
    *mirror = wasm_i32x4_shuffle(*mirror, *mirror, 3, 2, 1, 0);
    order_pair(&row[i], mirror);
    interleave(&row[i], mirror);
    interleave_halves(&row[i], mirror);
    order_pair(&row[i], mirror);
    interleave(&row[i], mirror);
  }
  sort_bitonic_columns(row, rows);
}

// Transposes LANES rows.
INLINE void transpose(v128_t *row) {
  if (LANES == 4) {
    interleave(&row[0], &row[2]);
    interleave(&row[1], &row[3]);
    interleave(&row[2], &row[3]);
  }
  interleave(&row[0], &row[1]);
}

// The keys fill at least `full_rows` of the rows.
INLINE void sort_in_rows(key *out, const key *keys, size_t count, v128_t bias, size_t rows,
                         size_t full_rows) {
  v128_t row[MAX_ROWS];
  const key *floors = FLOORS + MAX_PADDING - (count - LANES * full_rows);
  UNROLL for (size_t i = 0; i < rows; i++) {
    row[i] = KEYS(add)(wasm_v128_load(keys + LANES * i), bias);
    if (i >= full_rows) row[i] = larger(wasm_v128_load(floors + LANES * (i - full_rows)), row[i]);
  }
  sort_matrix(row, rows);
  key sorted[NETWORK_KEYS];
  UNROLL for (size_t i = 0; i < rows; i += LANES) {
    transpose(row + i);
    UNROLL for (size_t column = 0; column < LANES; column++) {
      const size_t at = column * rows + i;
      const v128_t lanes = KEYS(sub)(row[i + column], bias);
      if (at + LANES >= LANES * full_rows) wasm_v128_store(sorted + at, lanes);
      // Choosing an address costs less than a branch that may be mispredicted.
      wasm_v128_store((at < LANES * full_rows || at + LANES <= count ? out : sorted) + at, lanes);
    }
  }
  wasm_v128_store(out + count - LANES, wasm_v128_load(sorted + count - LANES));
}

// With fewer than three, a key is read twice, and the middle one is overwritten.
INLINE void sort_up_to_three(key *out, const key *keys, size_t count) {
  const key first = keys[0];
  const key last = keys[count - 1];
  const key middle = keys[count / 2];
  const key low = first < last ? first : last;
  const key high = first < last ? last : first;
  out[count / 2] = middle < low ? low : middle > high ? high : middle;
  out[0] = middle < low ? middle : low;
  out[count - 1] = middle > high ? middle : high;
}

void KEYED(sort_by_network)(key *out, const key *keys, size_t count, key lo) {
  const v128_t bias = wasm_u64x2_splat(KEY_BITS == 32 ? 0 : MIN_NORMAL_BITS - (uint64_t)lo);
  if (count > 8 * LANES) {
    sort_in_rows(out, keys, count, bias, 16, 8);
  } else if (count > 4 * LANES) {
    sort_in_rows(out, keys, count, bias, 8, 4);
  } else if (count > 3) {
    sort_in_rows(out, keys, count, bias, 4, 4 / LANES);
  } else if (count > 0) {
    sort_up_to_three(out, keys, count);
  }
}
