// Range selection by an integral histogram of ranks, with no branch that depends on the data.
//
// Each tile of up to 256 rows is sorted, and its ranks are cut into 16 buckets of 16. Prefix sums
// over the rows count the ranks up to each bucket. The difference of two is a window's cumulative
// histogram, in one vector, which shows the bucket that a quantile is in.
#include "rolling/short_windows.h"

#include "core/lanes.h"
#include "rolling/blend_two.h"
#include "select/quantile.h"
#include "sort/sort.h"

enum { BUCKETS = 16, MAX_TILE = BUCKETS * 16 };

typedef struct {
  // Byte b of prefixes[i] counts the rows before i that are in buckets up to b, modulo 256.
  v128_t prefixes[1 + MAX_TILE];
  uint8_t rows[MAX_TILE + 16];  // By rank.
} tile;

// Where the quantile lies among some number of values.
typedef struct {
  double weight;  // NaN if they are too few.
  uint32_t low, high;
} position;

// Where each set bit of each byte is.
static uint8_t set_bits[256][8];

static void list_set_bits(void) {
  for (unsigned byte = 0; byte < 256; byte++) {
    for (unsigned rest = byte, n = 0; rest; rest &= rest - 1)
      set_bits[byte][n++] = __builtin_ctz(rest);
  }
}

static void build_tile(tile *self, br_arena *arena, const double *values, size_t count) {
  int64_t keys[MAX_TILE + 16];
  uint32_t order[MAX_TILE + 32];
  const size_t numbers = count - to_keys_64(keys, values, count, DTYPE_FLOAT64);
  order_keys_64(arena, order, keys, count);
  v128_t step = wasm_i8x16_const_splat(1);
  for (size_t first = 0; first < count; first += 16) {
    if (first + 16 <= numbers) {
      UNROLL for (size_t j = 0; j < 16; j++) self->prefixes[1 + order[first + j]] = step;
    } else {
      for (size_t rank = first; rank < min_size(first + 16, count); rank++) {
        self->prefixes[1 + order[rank]] = rank < numbers ? step : wasm_i8x16_const_splat(0);
      }
    }
    v128_t four[4];
    UNROLL for (size_t j = 0; j < 4; j++) four[j] = wasm_v128_load(order + first + 4 * j);
    wasm_v128_store(self->rows + first,
                    wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(four[0], four[1]),
                                            wasm_i16x8_narrow_i32x4(four[2], four[3])));
    step = wasm_i8x16_shuffle(step, wasm_i8x16_const_splat(0), 16, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
                              11, 12, 13, 14);
  }
  v128_t sum = self->prefixes[0] = wasm_i8x16_const_splat(0);
#pragma clang loop unroll_count(4)
  for (size_t i = 1; i <= count; i++)
    self->prefixes[i] = sum = wasm_i8x16_add(sum, self->prefixes[i]);
}

// The row that has the rank `wanted` in a window. Byte b of `counts` is how many of the window's
// rows are in buckets up to b.
INLINE uint32_t row_of_rank(const tile *self, v128_t counts, row_range window, uint32_t wanted) {
  const v128_t passed = wasm_u8x16_le(counts, wasm_u8x16_splat(wanted));
  const uint32_t bucket = __builtin_popcount(wasm_i8x16_bitmask(passed)) % BUCKETS;
  // A lane that is out of range gives 0.
  uint32_t left =
      wanted - wasm_u8x16_extract_lane(wasm_i8x16_swizzle(counts, wasm_u32x4_splat(bucket - 1)), 0);
  const uint8_t *rows = self->rows + 16 * bucket;
  const v128_t offsets = wasm_i8x16_sub(wasm_v128_load(rows), wasm_u8x16_splat(window.start));
  const uint32_t inside =
      wasm_i8x16_bitmask(wasm_u8x16_le(offsets, wasm_u8x16_splat(window.end - 1 - window.start)));
  const uint32_t in_first_byte = __builtin_popcount(inside & 0xff);
  const uint32_t skipped = left < in_first_byte ? 0 : 8;
  left -= skipped ? in_first_byte : 0;
  return rows[skipped + set_bits[inside >> skipped & 0xff][left]];
}

void answer_by_prefix_counts(const br_rolling *self, double q) {
  if (!set_bits[255][7]) list_set_bits();
  const size_t longest = self->longest_window;
  position positions[MAX_SHORT_WINDOW + 1];
  for (size_t count = 0; count <= longest; count++) {
    positions[count] = (position){.weight = NAN};
    if (count < self->min_count) continue;
    const quantile_rank rank = rank_of_quantile(count, q, self->rule);
    positions[count] = (position){rank.weight, (uint32_t)rank.low, (uint32_t)upper_rank(rank)};
  }
  // A longer tile is dearer to sort, but shares less with the next.
  const size_t length = longest <= 24 ? 64 : longest <= 64 ? 128 : MAX_TILE;
  const row_range *windows = self->windows;
  const size_t ready = self->ready;
  double *answers = self->answers;
  tile sorted;
  for (size_t i = 0; i < ready;) {
    const size_t first = windows[i].start;
    const double *values = self->values + first;
    build_tile(&sorted, self->arena, values, min_size(length, self->held - first));
    for (; i < ready && windows[i].end - first <= length; i++) {
      const row_range window = {windows[i].start - first, windows[i].end - first};
      const v128_t counts =
          wasm_i8x16_sub(sorted.prefixes[window.end], sorted.prefixes[window.start]);
      const position *at = positions + wasm_u8x16_extract_lane(counts, BUCKETS - 1);
      const double low = values[row_of_rank(&sorted, counts, window, at->low)];
      const double high = values[row_of_rank(&sorted, counts, window, at->high)];
      blend_one(answers + i, low, high, at->weight);
    }
  }
}
