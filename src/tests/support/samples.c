#include "samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "core/lanes.h"
#include "harness.h"

static uint64_t state;

void restart_random(uint64_t seed) { state = seed; }

// SplitMix64.
uint64_t random_bits(void) {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

size_t random_below(size_t limit) { return random_bits() % limit; }

// The bits of a floating type's fraction; 0 for an integer.
static int fraction_bits(dtype type) {
  static const int bits[DTYPE_FLOAT64 + 1] = {
      [DTYPE_FLOAT16] = 10, [DTYPE_BFLOAT16] = 7, [DTYPE_FLOAT32] = 23, [DTYPE_FLOAT64] = 52};
  return bits[type];
}

static uint64_t sign_bit(dtype type) { return (uint64_t)1 << (8 * element_size(type) - 1); }

// The exponent of infinity and NaN.
static uint64_t top_exponent(dtype type) { return (sign_bit(type) - 1) >> fraction_bits(type); }

static number float_of_bits(uint64_t magnitude, dtype type) {
  const int point = fraction_bits(type);
  const uint64_t one = (uint64_t)1 << point;
  const uint64_t exponent = magnitude / one;
  const uint64_t fraction = magnitude % one;
  if (exponent == top_exponent(type)) return fraction ? NAN : INFINITY;
  const int unit = (exponent ? (int)exponent : 1) - (int)(top_exponent(type) / 2) - point;
  return ldexp((double)(exponent ? one + fraction : fraction), unit);
}

number value_at(const void *values, size_t index, dtype type) {
  uint64_t bits = 0;
  memcpy(&bits, element_at(values, index, type), element_size(type));
  const uint64_t sign = bits & sign_bit(type);
  if (type == DTYPE_BOOL) return bits != 0;
  if (is_floating(type)) return float_of_bits(bits - sign, type) * (sign ? -1 : 1);
  const bool is_signed =
      type == DTYPE_INT8 || type == DTYPE_INT16 || type == DTYPE_INT32 || type == DTYPE_INT64;
  return is_signed ? (number)(bits - sign) - (number)sign : (number)bits;
}

int compare_numbers(number a, number b) {
  if (isnan(a) || isnan(b)) return !!isnan(a) - !!isnan(b);
  return (a > b) - (a < b);
}

static int compare_in_place(const void *a, const void *b) {
  return compare_numbers(*(const number *)a, *(const number *)b);
}

void sort_numbers(number *numbers, size_t count) {
  qsort(numbers, count, sizeof *numbers, compare_in_place);
}

static uint64_t bits_of_whole(uint64_t whole, dtype type) {
  if (!is_floating(type) || whole == 0) return whole;
  const int power = 63 - __builtin_clzll(whole);
  const uint64_t exponent = top_exponent(type) / 2 + (uint64_t)power;
  return ((exponent - 1) << fraction_bits(type)) + (whole << (fraction_bits(type) - power));
}

static uint64_t extreme_bits(dtype type) {
  const uint64_t infinity = top_exponent(type) << fraction_bits(type);
  const uint64_t magnitudes[] = {0, 1, infinity - 1, infinity, sign_bit(type) - 1};
  const uint64_t magnitude = magnitudes[random_below(COUNT_OF(magnitudes))];
  return random_below(2) ? magnitude : magnitude | sign_bit(type);
}

typedef struct {
  number value;  // First, so that these compare as numbers do.
  uint64_t bits;
} element;

static void put_in_order(br_arena *arena, char *values, size_t count, dtype type, bool falling) {
  const size_t size = element_size(type);
  element *elements = NEW_ZEROED(arena, element, count);
  for (size_t i = 0; i < count; i++) {
    elements[i].value = value_at(values, i, type);
    memcpy(&elements[i].bits, values + i * size, size);
  }
  qsort(elements, count, sizeof *elements, compare_in_place);
  for (size_t i = 0; i < count; i++) {
    memcpy(values + i * size, &elements[falling ? count - 1 - i : i].bits, size);
  }
}

void *new_values(br_arena *arena, dtype type, pattern shape, size_t count) {
  const size_t size = element_size(type);
  char *values = NEW_ARRAY(arena, char, count *size);
  const uint64_t base = random_bits();
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = random_bits();
    if (shape == WHOLE_NUMBERS) bits = bits_of_whole(bits % 100, type);
    if (shape == ONE_VALUE) bits = base;
    if (shape == NEIGHBOURS) bits = base + bits % 1000;
    if (shape == EXTREMES) bits = extreme_bits(type);
    memcpy(values + i * size, &bits, size);
  }
  if (shape >= RISING) put_in_order(arena, values, count, type, shape == FALLING);
  return values;
}

table new_table(br_arena *arena, dtype type, pattern shape, size_t count) {
  return (table){.arena = arena,
                 .count = count,
                 .shape = shape,
                 .type = type,
                 .values = new_values(arena, type, shape, count)};
}

table with_mask_and_nulls(table rows) {
  rows.mask = NEW_ARRAY(rows.arena, uint8_t, rows.count);
  rows.nulls = NEW_ARRAY(rows.arena, uint8_t, rows.count);
  for (size_t i = 0; i < rows.count; i++) {
    rows.mask[i] = (uint8_t)random_below(4);
    rows.nulls[i] = random_below(8) == 0;
  }
  return rows;
}

table with_groups(table rows, size_t group_count) {
  rows.groups = NEW_ARRAY(rows.arena, int32_t, rows.count);
  for (size_t i = 0; i < rows.count; i++)
    rows.groups[i] = (int32_t)random_below(group_count + 1) - 1;
  return rows;
}

// Their sums are exact in any order.
table with_weights(table rows) {
  rows.weights = NEW_ARRAY(rows.arena, double, rows.count);
  for (size_t i = 0; i < rows.count; i++) rows.weights[i] = (double)random_below(40) / 4;
  return rows;
}

bool is_present(const table *rows, size_t row) {
  return (!rows->mask || rows->mask[row]) && (!rows->groups || rows->groups[row] >= 0);
}

number number_in(const table *rows, size_t row) {
  return rows->nulls && rows->nulls[row] ? NAN : value_at(rows->values, row, rows->type);
}

size_t sorted_numbers(number *out, const table *rows, size_t first, size_t count, int32_t group) {
  size_t found = 0;
  for (size_t row = first; row < first + count; row++) {
    if (!is_present(rows, row) || (group >= 0 && rows->groups[row] != group)) continue;
    const number value = number_in(rows, row);
    if (!isnan(value)) out[found++] = value;
  }
  sort_numbers(out, found);
  return found;
}

void for_each_table(void (*test)(table rows)) {
  static const size_t lengths[] = {0, 1, 3, 33, 64, 513, BATCH, 3 * BATCH + 5};
  for (dtype type = 0; type <= DTYPE_FLOAT64; type++) {
    for (pattern shape = 0; shape < PATTERNS; shape++) {
      for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        DESCRIBE("type %d, pattern %d, %zu rows", type, shape, lengths[i]);
        br_arena *arena = new_arena();
        test(new_table(arena, type, shape, lengths[i]));
        br_free_arena(arena);
      }
    }
  }
}
