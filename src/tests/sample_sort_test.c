// Long rows, which go to the call's output a part at a time.
#include "core/arena.h"
#include "driving.h"
#include "harness.h"
#include "sort/distribution.h"
#include "sort/whole_rows.h"

enum { LONG = MIN_DISTRIBUTED + 77 };

static void *copy_of(const table *rows) {
  return alloc_copy(rows->arena, rows->values, rows->count * element_size(rows->type));
}

// In either direction, NaN is last.
static int compare_in_direction(number a, number b, bool descending) {
  return descending ? compare_numbers(-a, -b) : compare_numbers(a, b);
}

static void sorts_and_orders_alike(const table *rows, bool descending) {
  const dtype type = rows->type;
  const uint32_t *order = new_output(open_call(rows, 0, LONG), DTYPE_INT32);
  br_ordering *ordering = new_ordering(rows->arena, LONG, LONG, 1);
  order_by(ordering, type, copy_of(rows), NULL, descending);
  const br_array *whole = argsort(ordering, 0);
  CHECK((whole->data ? whole->length : sized_output) == LONG);
  if (whole->data) order = whole->data;

  const void *sorted = new_output(open_call(rows, 0, LONG), type);
  whole =
      sort_column(rows->arena, type, copy_of(rows), NULL, LONG, LONG, descending, false, type, 0);
  if (whole->data) sorted = whole->data;

  for (size_t i = 0; i < LONG; i++) {
    CHECK(order[i] < LONG);
    const number value = number_in(rows, order[i]);
    CHECK(compare_numbers(value_at(sorted, i, type), value) == 0);
    if (i == 0) continue;
    const int step = compare_in_direction(number_in(rows, order[i - 1]), value, descending);
    CHECK(step < 0 || (step == 0 && order[i - 1] < order[i]));
  }
}

int main(void) {
  for (dtype type = DTYPE_INT32; type <= DTYPE_FLOAT64; type++) {
    for (pattern shape = 0; shape < PATTERNS; shape++) {
      DESCRIBE("type %d, pattern %d", type, shape);
      br_arena *arena = new_arena();
      const table rows = new_table(arena, type, shape, LONG);
      sorts_and_orders_alike(&rows, false);
      sorts_and_orders_alike(&rows, true);
      br_free_arena(arena);
    }
  }
}
