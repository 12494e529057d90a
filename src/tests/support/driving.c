#include "driving.h"

#include <math.h>

#include "harness.h"

// Far more than any reduction may need.
enum { MAX_PASSES = 70 };

// What the call that is open reads and writes.
static struct {
  table rows;
  size_t first;
  void *output;
  size_t output_size;
} host;

static dtype type_of(uint32_t number) {
  if (number == ROLE_WEIGHTS) return DTYPE_FLOAT64;
  return number == ROLE_GROUPS ? DTYPE_INT32 : number == ROLE_MASK ? DTYPE_UINT8 : host.rows.type;
}

static const void *column_of(uint32_t number) {
  const table *rows = &host.rows;
  return (const void *[]){rows->values, rows->second, rows->weights,
                          rows->groups, rows->mask,   rows->sorted}[number];
}

static bool read_rows(uint32_t number, row_span span, void *values, uint8_t *valid) {
  const uint8_t *nulls = number == ROLE_VALUES ? host.rows.nulls : NULL;
  const dtype type = type_of(number);
  if (nulls) memset(valid, 0, (span.count + 7) / 8);
  for (size_t i = 0; i < span.count; i++) {
    const size_t row = host.first + (span.places ? (size_t)span.places[i] : (size_t)span.first + i);
    memcpy((void *)element_at(values, i, type), element_at(column_of(number), row, type),
           element_size(type));
    if (nulls && !nulls[row]) valid[i / 8] |= 1 << i % 8;
  }
  return nulls != NULL;
}

bool br_read(uint32_t column, double first, size_t count, void *values, uint8_t *valid) {
  return read_rows(column, (row_span){(int64_t)first, count, NULL}, values, valid);
}

bool br_read_at(uint32_t column, const double *places, size_t count, void *values, uint8_t *valid) {
  return read_rows(column, (row_span){0, count, places}, values, valid);
}

void br_write(uint32_t output, double first, size_t count, const void *elements) {
  CHECK(output == 0 && host.output);
  memcpy((char *)host.output + (size_t)first * host.output_size, elements,
         count * host.output_size);
}

size_t sized_output;

void br_size_output(size_t count) { sized_output = count; }

br_call *open_call(const table *rows, size_t first, size_t count) {
  static br_call *call;
  if (!call) call = br_new_call();
  host.rows = *rows;
  host.first = first;
  host.output = NULL;
  int types[ROLE_SORTED];
  for (role as = ROLE_VALUES; as < ROLE_SORTED; as++)
    types[as] = column_of(as) ? (int)type_of(as) : ABSENT;
  br_open(call, (double)first, (double)count, MISSING_SKIP, false, false, (int)rows->type,
          types[ROLE_SECOND], types[ROLE_WEIGHTS], types[ROLE_GROUPS], types[ROLE_MASK]);
  // So that what it gives lasts as long as the table.
  call->arena = rows->arena;
  return call;
}

void *new_output(br_call *call, dtype type) {
  call->writes = true;
  host.output_size = element_size(type);
  return host.output = br_alloc(call->arena, call->length * (double)host.output_size);
}

void feed_rows(br_reduction *self, const table *rows, size_t first, size_t count) {
  br_feed_rows(open_call(rows, first, count), self);
}

br_reduction *resume(br_arena *arena, br_array plan, double expected_rows) {
  return br_resume(&(br_call){.arena = arena, .length = expected_rows}, plan.data, plan.length);
}

br_array partial_of(const br_array *plan, const table *rows, size_t first, size_t count) {
  br_arena *elsewhere = new_child_arena(rows->arena);
  // How many rows a part expects may change its tuning, but not its answer.
  const double expected = random_below(2) ? (double)count : INFINITY;
  br_reduction *part = resume(elsewhere, *plan, expected);
  feed_rows(part, rows, first, count);
  br_array partial = *br_partial(part);
  partial.data = alloc_copy(rows->arena, partial.data, partial.length);
  empty_arena(elsewhere);
  return partial;
}

void take_sample(br_reduction *self, const table *rows) {
  if (br_sample_rows(self) == 0) return;
  feed_rows(self, rows, 0, rows->count);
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
