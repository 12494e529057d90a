// The kernels that copy input, on buffers of just the size that they are promised.
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "harness.h"

static size_t behind(size_t count, ptrdiff_t step) {
  return step < 0 ? (count - 1) * (size_t)-step : 0;
}

static void gathers_a_block(br_arena *arena, size_t size, size_t rows, size_t columns,
                            ptrdiff_t row_step, ptrdiff_t step, size_t margin) {
  DESCRIBE("%zu x %zu of size %zu, steps %td and %td", rows, columns, size, row_step, step);
  void *mark = br_mark(arena);
  const size_t before = behind(rows, row_step) + behind(columns, step);
  const size_t bytes = (before + behind(rows, -row_step) + behind(columns, -step) + 1) * size;
  uint8_t *in = NEW_ARRAY(arena, uint8_t, bytes);
  for (size_t i = 0; i < bytes; i++) in[i] = (uint8_t)(1 + i % 251);
  const uint8_t *first = in + before * size;
  const size_t width = columns + margin;
  uint8_t *out = NEW_ZEROED(arena, uint8_t, rows * width * size);
  gather_block(out, width, first, row_step, step, rows, columns, size);
  for (size_t row = 0; row < rows; row++) {
    for (size_t column = 0; column < width; column++) {
      const uint8_t *got = out + (row * width + column) * size;
      const ptrdiff_t place = (ptrdiff_t)row * row_step + (ptrdiff_t)column * step;
      if (column < columns) CHECK(memcmp(got, first + place * (ptrdiff_t)size, size) == 0);
      if (column >= columns && rows > 1) CHECK(*got == 0);
    }
  }
  br_release(arena, mark);
}

static void gathers_every_small_block(br_arena *arena) {
  static const size_t counts[] = {1, 2, 3, 4, 7, 17};
  static const ptrdiff_t steps[] = {-40, -1, 0, 1, 2, 4, 16, 40};
  for (size_t size = 1; size <= 8; size *= 2) {
    for (size_t shape = 0; shape < 36; shape++) {
      for (size_t layout = 0; layout < 128; layout++) {
        gathers_a_block(arena, size, counts[shape / 6], counts[shape % 6], steps[layout % 8],
                        steps[layout / 8 % 8], layout / 64);
      }
    }
  }
}

static void decimals_round_as_strtod_at_every_scale(void) {
  static const struct {
    const char *digits;
    uint32_t words[8];
  } cases[] = {
      {"1", {1}},
      {"9007199254740993", {1, 1 << 21}},
      {"-57896044618658097711785492504343953926634992332820282019728792003956564819968",
       {[7] = 1U << 31}},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    for (int scale = -MAX_DECIMAL_SCALE; scale <= MAX_DECIMAL_SCALE; scale++) {
      DESCRIBE("%se%d", cases[i].digits, -scale);
      double got;
      from_decimals(&got, cases[i].words, 1, 8, scale);
      CHECK(got == strtod(current_case, NULL));
    }
  }
}

int main(void) {
  br_arena *arena = new_arena();
  gathers_every_small_block(arena);
  decimals_round_as_strtod_at_every_scale();
  br_free_arena(arena);
}
