#include "sort/sort.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "harness.h"
#include "sort/distribution.h"
#include "sort/whole_rows.h"

static uint64_t next_random(void) {
  static uint64_t state = 1;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

enum { ANY_BITS, NARROW, EXTREMES, ANY_SIZE, RISING, FALLING, CLUSTERS, LOPSIDED, PATTERNS };

// Keys of 32 bits are the top half of these.
static int64_t key_in(int pattern, size_t index, size_t count) {
  const uint64_t bits = next_random();
  switch (pattern) {
    case NARROW:
      return (int64_t)(bits % 300 << 32);
    case EXTREMES:
      return bits % 2 ? INT64_MIN + (int64_t)(bits % 3) : INT64_MAX - (int64_t)(bits % 3);
    case ANY_SIZE:
      return (int64_t)bits >> next_random() % 64;
    case RISING:
      return (int64_t)(index / 2) << 32;
    case FALLING:
      return (int64_t)((count - index) / 2) << 32;
    case CLUSTERS:
      return (int64_t)(bits % 600 * 0x9e3779b97f4a7c15 + bits % 7);
    case LOPSIDED:
      // Each value is rarer by far than the last, which exhausts the bad-partition budget.
      return (int64_t)((uint64_t)(__builtin_ctzll(bits) / 4) << 59) +
             (bits % 4096 ? 0 : (int64_t)(bits >> 8));
    default:
      return (int64_t)bits;
  }
}

static int compare(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static int64_t read_key(const void *keys, size_t index, size_t size) {
  return size == 8 ? ((const int64_t *)keys)[index] : ((const int32_t *)keys)[index];
}

static bool is_untouched(const uint8_t *padding) {
  return padding[0] == 7 && memcmp(padding, padding + 1, PADDING - 1) == 0;
}

static void *guarded(br_arena *arena, size_t bytes) {
  return memset(br_alloc(arena, (double)bytes), 7, bytes + PADDING);
}

static void agrees_with_qsort(br_arena *arena, size_t size, int pattern, size_t count) {
  DESCRIBE("%zu keys of %zu bytes, in pattern %d", count, size, pattern);
  void *mark = br_mark(arena);
  const size_t spare_count = count < CACHED_KEYS ? count : CACHED_KEYS;
  uint8_t *keys = guarded(arena, count * size);
  uint8_t *spare = guarded(arena, spare_count * size);
  uint32_t *order = guarded(arena, count * sizeof *order);
  int64_t *expected = NEW_ARRAY(arena, int64_t, count);
  for (size_t i = 0; i < count; i++) {
    expected[i] = key_in(pattern, i, count) >> (64 - 8 * size);
    memcpy(keys + i * size, expected + i, size);
  }
  qsort(expected, count, sizeof *expected, compare);

  (size == 8 ? order_keys_64 : order_keys_32)(arena, order, keys, count);
  for (size_t i = 0; i < count; i++) {
    CHECK(order[i] < count && read_key(keys, order[i], size) == expected[i]);
    CHECK(i == 0 || expected[i - 1] < expected[i] || order[i - 1] < order[i]);
  }
  (size == 8 ? sort_keys_64 : sort_keys_32)(keys, spare, count);
  for (size_t i = 0; i < count; i++) CHECK(read_key(keys, i, size) == expected[i]);

  CHECK(is_untouched(keys + count * size) && is_untouched(spare + spare_count * size));
  CHECK(is_untouched((uint8_t *)(order + count)));
  br_release(arena, mark);
}

// Columns with nulls and a mask stay inside their buffers, and give as many results as they should.
static void whole_operations_keep_to_their_buffers(br_arena *arena, dtype type, size_t count) {
  DESCRIBE("%zu values of dtype %d", count, type);
  const size_t size = type >= DTYPE_INT64   ? 8
                      : type >= DTYPE_INT32 ? 4
                      : type >= DTYPE_INT16 ? 2
                                            : 1;
  void *mark = br_mark(arena);
  uint8_t *values[3];
  for (int copy = 0; copy < 3; copy++) {
    values[copy] = NEW_ARRAY(arena, uint8_t, count * size);
    // No float made of such bytes is NaN.
    for (size_t i = 0; i < count * size; i++) values[copy][i] = (uint8_t)(next_random() & 0xbf);
  }
  uint8_t *valid = memset(br_alloc(arena, (double)count / 8 + 1), 0x55, count / 8 + 1);
  const size_t present = (count + 1) / 2;
  CHECK(sort_column(arena, type, values[0], valid, count, count, true, true, type, 0)->length ==
        present);

  br_ordering *masked = new_ordering(arena, count, count, 1);
  mask_ordering(masked, valid);
  order_by(masked, type, values[1], NULL, true);
  CHECK(argsort(masked, NO_OUTPUT)->length == present);

  br_ordering *ranked = new_ordering(arena, count, count, 1);
  order_by(ranked, type, values[2], valid, false);
  const double *ranks = ranks_of_ordering(ranked, TIES_AVERAGE)->data;
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    CHECK(!isnan(ranks[i]) == (i % 2 == 0));
    if (i % 2 == 0) sum += ranks[i];
  }
  CHECK(sum == (double)present * (double)(present + 1) / 2);
  br_release(arena, mark);
}

int main(void) {
  static const size_t longer[] = {
      255, 256, 513, 2047, 2048, 9001, CACHED_KEYS + 1, 4 * CACHED_KEYS + 3};
  br_arena *arena = new_arena();
  for (size_t step = 0; step < 140 + sizeof longer / sizeof *longer; step++) {
    const size_t count = step < 140 ? step : longer[step - 140];
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
      agrees_with_qsort(arena, 4, pattern, count);
      agrees_with_qsort(arena, 8, pattern, count);
    }
    for (dtype type = DTYPE_BOOL; type <= DTYPE_FLOAT64 && count > 0 && count < MIN_DISTRIBUTED;
         type++) {
      whole_operations_keep_to_their_buffers(arena, type, count);
    }
  }
  br_free_arena(arena);
}
