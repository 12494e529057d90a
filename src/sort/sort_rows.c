// Whole sorts and orders: all of a single row, or a tensor's rows a few at a time.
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
    br_write(0, (double)first, span.count, step(call, asked, span, width)->data);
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
  return br_sort(call->arena, type, values.values, values.valid, span.count, width,
                 asked->descending, asked->drops_missing, asked->out_type);
}

const br_array *br_sort_rows(br_call *call, double row_count, bool descending, bool drops_missing,
                             dtype out_type) {
  return over_rows(call, row_count, sort_some, &(sort_asked){descending, drops_missing, out_type});
}

typedef struct {
  const uint8_t *keys;
  size_t key_count;
  int tie_rule;
} order_asked;

static const br_array *order_some(const br_call *call, const void *given, row_span span,
                                  size_t width) {
  const order_asked *asked = given;
  const bool has_mask = has_column(call, ROLE_MASK);
  // The packed keys and the mask; then each column's keys, and what a narrow one is widened from.
  size_t row_bytes = 8 + (has_mask ? element_size((dtype)call->types[ROLE_MASK]) : 0);
  for (size_t i = 0; i < asked->key_count; i++) {
    row_bytes += key_size(asked->keys[2 * i]) + element_size(asked->keys[2 * i]) % 4;
  }
  br_reserve(call->arena, (double)row_bytes * (double)span.count);
  br_ordering *ordering = br_new_ordering(call->arena, span.count, width, asked->key_count);
  if (has_mask) {
    const column mask =
        read_whole(call, ROLE_MASK, (dtype)call->types[ROLE_MASK], span, span.count);
    br_mask_ordering(ordering, mask.type, mask.values, mask.valid);
  }
  for (uint32_t i = 0; i < asked->key_count; i++) {
    const column keys = read_whole(call, ROLES + i, asked->keys[(size_t)2 * i], span, span.count);
    br_order_by(ordering, keys.type, keys.values, keys.valid, asked->keys[2 * i + 1]);
  }
  return asked->tie_rule < 0 ? br_argsort(ordering) : br_rank(ordering, (ties)asked->tie_rule);
}

const br_array *br_order_rows(br_call *call, double row_count, const uint8_t *keys,
                              size_t key_count, int tie_rule) {
  return over_rows(call, row_count, order_some, &(order_asked){keys, key_count, tie_rule});
}
