#include "driving.h"

#include <math.h>

#include "core/arena.h"
#include "core/lanes.h"
#include "harness.h"

// Far more than any reduction may need.
enum { MAX_PASSES = 70 };

// The rows are places[i], or else those from `first`.
typedef struct {
  const double *places;
  size_t first;
  size_t count;
} choice;

static size_t row_of(choice chosen, size_t i) {
  return chosen.places ? (size_t)chosen.places[chosen.first + i] : chosen.first + i;
}

static void load_column(br_batch *batch, br_arena *arena, role as, dtype type, const void *column,
                        const uint8_t *nulls, choice chosen) {
  if (!column) return;
  const size_t size = element_size(type);
  char *values = NEW_ARRAY(arena, char, chosen.count *size);
  uint8_t *valid = nulls ? NEW_ZEROED(arena, uint8_t, (chosen.count + 7) >> 3) : NULL;
  for (size_t i = 0; i < chosen.count; i++) {
    const size_t row = row_of(chosen, i);
    memcpy(values + i * size, element_at(column, row, type), size);
    if (nulls && !nulls[row]) valid[i / 8] |= 1 << i % 8;
  }
  br_set_column(batch, as, type, values, valid);
}

static br_batch *load(br_arena *arena, const table *rows, choice chosen) {
  br_batch *batch = br_new_batch(arena, chosen.count);
  load_column(batch, arena, ROLE_VALUES, rows->type, rows->values, rows->nulls, chosen);
  load_column(batch, arena, ROLE_SECOND, rows->type, rows->second, NULL, chosen);
  load_column(batch, arena, ROLE_WEIGHTS, DTYPE_FLOAT64, rows->weights, NULL, chosen);
  load_column(batch, arena, ROLE_GROUPS, DTYPE_INT32, rows->groups, NULL, chosen);
  load_column(batch, arena, ROLE_MASK, DTYPE_UINT8, rows->mask, NULL, chosen);
  return batch;
}

br_batch *load_batch(const table *rows, size_t first, size_t count) {
  return load(rows->arena, rows, (choice){NULL, first, count});
}

static void feed_chosen(br_reduction *self, const table *rows, choice rest) {
  while (rest.count > 0) {
    const choice some = {rest.places, rest.first, min_size(rest.count, br_batch_rows(self))};
    br_feed(self, load(rows->arena, rows, some), some.count, (double)some.first);
    rest.first += some.count;
    rest.count -= some.count;
  }
}

void feed_rows(br_reduction *self, const table *rows, size_t first, size_t count) {
  feed_chosen(self, rows, (choice){NULL, first, count});
}

br_array partial_of(const br_array *plan, const table *rows, size_t first, size_t count) {
  br_arena *elsewhere = new_child_arena(rows->arena);
  // How many rows a part expects may change its tuning, but not its answer.
  const double expected = random_below(2) ? (double)count : INFINITY;
  br_reduction *part = br_begin_from_plan(elsewhere, plan->data, plan->length, expected);
  feed_rows(part, rows, first, count);
  br_array partial = *br_partial(part);
  partial.data = alloc_copy(rows->arena, partial.data, partial.length);
  empty_arena(elsewhere);
  return partial;
}

void take_sample(br_reduction *self, const table *rows) {
  const size_t count = br_sample_rows(self);
  if (count == 0) return;
  const double *places = br_sample_places(rows->arena, count, (double)rows->count);
  feed_chosen(self, rows, (choice){places, 0, count});
  CHECK(br_end_pass(self));
}

bool make_pass(br_reduction *self, const table *rows, size_t parts) {
  if (parts == DIRECTLY) {
    feed_rows(self, rows, 0, rows->count);
    return br_end_pass(self);
  }
  const br_array *plan = br_plan(self);
  for (size_t part = 1, first = 0; part <= parts; part++) {
    const size_t left = rows->count - first;
    const size_t count = part == parts ? left : random_below(left + 1);
    const br_array partial = partial_of(plan, rows, first, count);
    br_merge(self, partial.data, partial.length);
    first += count;
  }
  return br_end_pass(self);
}

size_t make_passes(br_reduction *self, const table *rows, size_t parts) {
  take_sample(self, rows);
  size_t passes = 1;
  while (make_pass(self, rows, parts)) CHECK(++passes <= MAX_PASSES);
  return passes;
}

const br_array *reduce(br_reduction *self, const table *rows, size_t parts) {
  make_passes(self, rows, parts);
  return br_finish(self);
}
