// Seeded data of every type, and its plain reading, which shares no code with the library's.
#ifndef SAMPLES_H
#define SAMPLES_H

#include "binrank.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// It holds every int64 and every double exactly.
typedef long double number;

uint64_t random_bits(void);
size_t random_below(size_t limit);
void restart_random(uint64_t seed);

typedef enum pattern {
  ANY_BITS,
  WHOLE_NUMBERS,  // Below 100.
  ONE_VALUE,
  NEIGHBOURS,  // They differ only in their lowest bits.
  EXTREMES,    // The ends of the type, zeros, infinities and NaN.
  RISING,
  FALLING,
  PATTERNS,
} pattern;

void *new_values(br_arena *arena, dtype type, pattern shape, size_t count);
number value_at(const void *values, size_t index, dtype type);
// NaN equals NaN, and comes after every number.
int compare_numbers(number a, number b);
void sort_numbers(number *numbers, size_t count);

// Whole columns, which are null where there is none.
typedef struct table {
  br_arena *arena;
  size_t count;
  pattern shape;
  dtype type;  // Of `values` and `second`.
  void *values;
  void *second;
  double *weights;
  int32_t *groups;
  uint8_t *mask;
  void *sorted;    // Rows to search in, of any length.
  uint8_t *nulls;  // Whether each of the values is null.
} table;

table new_table(br_arena *arena, dtype type, pattern shape, size_t count);
// Each gives a copy with one more column, or two.
table with_mask_and_nulls(table rows);
table with_groups(table rows, size_t group_count);
table with_weights(table rows);

bool is_present(const table *rows, size_t row);
// NaN if the value is null.
number number_in(const table *rows, size_t row);
// Sorts the numbers of some rows into `out`, and returns how many they are. A group of -1 is any.
size_t sorted_numbers(number *out, const table *rows, size_t first, size_t count, int32_t group);

// Every type and pattern, at lengths around those of a vector, a block and a batch.
void for_each_table(void (*test)(table rows));

#endif
