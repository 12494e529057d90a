// Whole sorts and orders: all of a single row, or a tensor's rows a few at a time.
#include "core/arena.h"
#include "core/call.h"
#include "sort/whole_rows.h"

// Gives the result for some rows of `width`, which has an entry for each element if there are
// several.
typedef const br_array *rows_step(const br_call *call, const void *asked, row_span span,
                                  size_t width);

static const br_array *over_rows(const br_call *call, double row_count, rows_step *step,
                                 const void *asked) {
  if (call->length == 0) return NO_RESULTS;
  const size_t width = (size_t)(call->length / row_count);
  if (!call->writes) return step(call, asked, (row_span){0, width, NULL}, width);
  const size_t batch = (BATCH + width - 1) / width * width;
  void *mark = br_mark(call->arena);
  for (int64_t first = 0; first < call->count; first += (int64_t)batch) {
    const row_span span = {first, at_most(call->count - first, batch), NULL};
    const void *result = step(call, asked, span, width)->data;
    if (result) br_write(0, (double)first, span.count, result);
    br_release(call->arena, mark);
  }
  return NO_RESULTS;
}

static column read_whole(const br_call *call, uint32_t number, dtype type, row_span span,
                         size_t capacity) {
  if (call->is_loaded && !call->writes && number == ROLE_VALUES && capacity <= BATCH) {
    return (column){.values = br_values(call), .type = type};
  }
  column whole = new_column(call->arena, type, capacity);
  read_column(&whole, number, span);
  return whole;
}

typedef struct {
  bool descending;
  bool drops_missing;
  dtype out_type;
} sort_asked;

static const br_array *sort_some(const br_call *call, const void *given, row_span span,
                                 size_t width) {
  const sort_asked *asked = given;
  const dtype type = values_type(call);
  const size_t capacity = span.count * (element_size(asked->out_type) / element_size(type));
  const column values = read_whole(call, ROLE_VALUES, type, span, capacity);
  if (!asked->drops_missing && !is_floating(type))
    refuse_nulls(&values, ROLE_VALUES, span.count, (uint64_t)span.first);
  return sort_column(call->arena, type, values.values, values.valid, span.count, width,
                     asked->descending, asked->drops_missing, asked->out_type, (double)span.first);
}

// A pass of its own, before any row is written, since the output may be the input.
static void refuse_missing(const br_call *call) {
  column values = new_column(call->arena, values_type(call), BATCH);
  uint8_t *numbers = NEW_ARRAY(call->arena, uint8_t, BATCH >> 3);
  for (int64_t first = 0; first < call->count; first += BATCH) {
    const row_span span = {first, at_most(call->count - first, BATCH), NULL};
    read_column(&values, ROLE_VALUES, span);
    const size_t null = values.valid ? first_clear_bit(values.valid, NULL, span.count) : span.count;
    size_t nan = span.count;
    if (is_floating(values.type)) {
      number_bits(numbers, values.values, span.count, values.type);
      nan = first_clear_bit(numbers, NULL, span.count);
    }
    if (min_size(null, nan) == span.count) continue;
    br_fail(null <= nan ? FAULT_MISSING_NULL : FAULT_MISSING_NAN, ROLE_VALUES,
            (double)first + (double)min_size(null, nan));
  }
}

const br_array *br_sort_rows(br_call *call, double row_count, bool descending, bool drops_missing,
                             dtype out_type) {
  if (call->missing_rule == MISSING_THROW) refuse_missing(call);
  return over_rows(call, row_count, sort_some, &(sort_asked){descending, drops_missing, out_type});
}

typedef struct {
  const br_key *keys;
  size_t key_count;
  int tie_rule;
} order_asked;

// Where a mask keeps under one row in so many, only those rows are read.
enum { SPARSE = 32 };

// A bit for each row whose entry is neither 0 nor missing.
static const uint8_t *read_mask(const br_call *call, row_span span) {
  uint8_t *kept = NEW_ARRAY(call->arena, uint8_t, (span.count + 7) >> 3);
  void *mark = br_mark(call->arena);
  const column mask = read_whole(call, ROLE_MASK, (dtype)call->types[ROLE_MASK], span, span.count);
  truthy_bits(kept, mask.values, span.count, mask.type);
  if (mask.valid) and_bits(kept, 0, mask.valid, 0, span.count);
  br_release(call->arena, mark);
  return kept;
}

// Those of the first `count` bits that are set.
static const double *places_of(br_arena *arena, const uint8_t *bits, size_t count) {
  double *places = NEW_ARRAY(arena, double, count);
  for (size_t found = 0, first = 0; found < count; first += 64) {
    uint64_t word = ((const uint64_t *)bits)[first / 64];
    for (; word && found < count; word &= word - 1) {
      places[found++] = (double)(first + (size_t)__builtin_ctzll(word));
    }
  }
  return places;
}

static const br_array *order_some(const br_call *call, const void *given, row_span span,
                                  size_t width) {
  const order_asked *asked = given;
  // The packed keys; then each column's keys, and what a narrow one is widened from.
  size_t row_bytes = 8;
  bool picks = false;
  for (size_t i = 0; i < asked->key_count; i++) {
    row_bytes += key_size(asked->keys[i].type) + element_size(asked->keys[i].type) % 4;
    picks |= asked->keys[i].picked;
  }
  reserve_bytes(call->arena, (double)row_bytes * (double)span.count);
  const uint8_t *kept = has_column(call, ROLE_MASK) ? read_mask(call, span) : NULL;
  const size_t kept_count = kept ? count_bits(kept, 0, span.count) : span.count;
  picks |= kept_count < span.count / SPARSE;
  if (kept && picks) {
    span = (row_span){0, kept_count, places_of(call->arena, kept, kept_count)};
    width = kept_count;
  }
  br_ordering *ordering = new_ordering(call->arena, span.count, width, asked->key_count);
  if (kept && !picks) mask_ordering(ordering, kept);
  for (uint32_t i = 0; i < asked->key_count; i++) {
    const row_span rows = {span.first, span.count, asked->keys[i].picked ? NULL : span.places};
    // The call's values are its first key, and may be there already.
    const uint32_t number = i == 0 && call->is_loaded && !rows.places ? ROLE_VALUES : ROLES + i;
    const column keys = read_whole(call, number, asked->keys[i].type, rows, span.count);
    order_by(ordering, keys.type, keys.values, keys.valid, asked->keys[i].descending);
  }
  if (asked->tie_rule >= 0) return ranks_of_ordering(ordering, (ties)asked->tie_rule);
  const br_array *result = argsort(ordering, picks ? NO_OUTPUT : (double)span.first);
  uint32_t *order = result->data;
  for (size_t i = 0; span.places && i < kept_count; i++) order[i] = (uint32_t)span.places[order[i]];
  return result;
}

const br_array *br_order_rows(br_call *call, double row_count, const br_key *keys, size_t key_count,
                              int tie_rule) {
  return over_rows(call, row_count, order_some, &(order_asked){keys, key_count, tie_rule});
}
