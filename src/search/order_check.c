// Checks that rows are sorted. Its partials must be merged in the order of their rows.
#include "core/reduction.h"
#include "search/searches.h"

#define NEVER UINT64_MAX

// Consecutive values.
typedef struct {
  uint64_t start;
  uint64_t count;
  interval ends;  // The first key and the last.
  // The first value that is below the one before it in its row, and the first that is above.
  uint64_t fall;
  uint64_t rise;
} segment;

typedef struct {
  br_reduction base;
  uint64_t width;
  bool may_fall;
  segment seen;
} order_check;

static uint64_t earlier(uint64_t a, uint64_t b) { return a < b ? a : b; }

static void append(order_check *self, segment next) {
  segment *seen = &self->seen;
  if (next.count == 0) return;
  if (seen->count == 0) {
    *seen = next;
  } else {
    if (next.start % self->width != 0) {
      if (next.ends.lo < seen->ends.hi) next.fall = next.start;
      if (next.ends.lo > seen->ends.hi) next.rise = next.start;
    }
    seen->count += next.count;
    seen->ends.hi = next.ends.hi;
    seen->fall = earlier(seen->fall, next.fall);
    seen->rise = earlier(seen->rise, next.rise);
  }
  if (seen->fall == NEVER) return;
  if (!self->may_fall) br_fail(FAULT_FALLS, ROLE_VALUES, (double)seen->fall);
  if (seen->rise == NEVER) return;
  br_fail(FAULT_TURNS, ROLE_VALUES, (double)(seen->fall > seen->rise ? seen->fall : seen->rise));
}

static uint64_t first_step(const order_check *self, const key *keys, size_t count, uint64_t start,
                           bool rising) {
  const size_t first_break = (size_t)earlier(count, self->width - start % self->width);
  const size_t place = BY_KEYS(self->base.base.type, first_disorder, keys, count, first_break,
                               (size_t)earlier(self->width, BLOCK), rising);
  return place < count ? start + place : NEVER;
}

static void feed(br_reduction *base, const rows *batch) {
  order_check *self = (order_check *)base;
  const dtype type = base->base.type;
  int64_t keys[PADDED_BLOCK];
  for (size_t done = 0; done < batch->count; done += BLOCK) {
    const size_t count = min_size(BLOCK, batch->count - done);
    const uint64_t start = batch->first_row + done;
    BY_KEYS(type, to_keys, (void *)keys, element_at(batch->values, done, type), count, type);
    const interval ends = {key_at(keys, 0, type), key_at(keys, count - 1, type)};
    const uint64_t fall = first_step(self, keys, count, start, false);
    const uint64_t rise = self->may_fall ? first_step(self, keys, count, start, true) : NEVER;
    append(self, (segment){start, count, ends, fall, rise});
  }
}

static void finish(br_reduction *base) {
  const bool falls = ((order_check *)base)->seen.fall != NEVER;
  base->results[0] = (br_array){alloc_copy(base->base.arena, &falls, sizeof falls), 1};
}

static void write_plan(const br_reduction *base, writer *plan) {
  const order_check *self = (const order_check *)base;
  put_number(plan, self->width);
  put_number(plan, self->may_fall);
}

static void read_plan(br_reduction *base, reader *plan) {
  order_check *self = (order_check *)base;
  self->width = take_number(plan, MAX_ROWS);
  self->may_fall = take_number(plan, 1);
  expect(self->width > 0);
}

static void write_partial(br_reduction *base, writer *partial) {
  put_bytes(partial, &((order_check *)base)->seen, sizeof(segment));
}

static void merge(br_reduction *base, reader *partial, uint64_t row_count) {
  order_check *self = (order_check *)base;
  segment next;
  take_into(partial, &next, sizeof next);
  expect(next.count == row_count);
  append(self, next);
}

static const steps order_check_steps = {
    .size = sizeof(order_check), .feed = feed, .finish = finish};

const codec order_check_codec = {.name = "order check",
                                 .steps = &order_check_steps,
                                 .write_plan = write_plan,
                                 .read_plan = read_plan,
                                 .write_partial = write_partial,
                                 .merge = merge};

br_reduction *begin_order_check(br_arena *arena, dtype type, double width, bool may_fall) {
  order_check *self = new_reduction(arena, &order_check_steps, type, 0);
  self->width = width > 0 ? (uint64_t)width : 1;
  self->may_fall = may_fall;
  self->seen.fall = NEVER;
  return &self->base;
}

const br_array *br_check_order(br_call *call, double width, bool may_fall) {
  return run_reduction(call, begin_order_check(call->arena, values_type(call), width, may_fall));
}
