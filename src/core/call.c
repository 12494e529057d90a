#include "core/call.h"

#include <stdlib.h>

const br_array NO_RESULTS[1];

br_call *br_new_call(void) {
  br_arena *arena = br_new_arena();
  br_call *call = calloc(1, sizeof *call);
  if (!call) br_fail(FAULT_OUT_OF_MEMORY, ROLE_VALUES, sizeof *call);
  call->own = arena;
  return call;
}

void br_free_call(br_call *call) {
  br_free_arena(call->own);
  if (call->cache_arena) br_free_arena(call->cache_arena);
  free(call);
}

br_arena *br_open(br_call *call, double first_row, double length, missing rule, bool writes,
                  int values, int second, int weights, int groups, int mask) {
  empty_arena(call->own);
  if (call->is_cache_full) {
    empty_arena(call->cache_arena);
    call->cache = NULL;
    call->is_cache_full = false;
  }
  call->first_row = (uint64_t)first_row;
  call->length = length;
  call->missing_rule = rule;
  call->types[ROLE_VALUES] = values;
  call->types[ROLE_SECOND] = second;
  call->types[ROLE_WEIGHTS] = weights;
  call->types[ROLE_GROUPS] = groups;
  call->types[ROLE_MASK] = mask;
  call->values_column = ROLE_VALUES;
  call->writes = writes;
  call->defers = call->watches = call->spares = false;
  call->max_cells = 0x1p26;
  call->max_kept = 0;
  return call->arena = call->own;
}

br_arena *br_defer(br_call *call, double max_cells, double max_kept, bool watches, bool spares) {
  call->defers = true;
  call->writes = false;
  call->watches = watches;
  call->spares = spares;
  call->max_cells = max_cells;
  call->max_kept = max_kept;
  return call->arena = br_new_arena();
}

column new_column(br_arena *arena, dtype type, size_t capacity) {
  void *values = br_alloc(arena, (double)capacity * (double)element_size(type));
  return (column){values, NULL, type, NEW_ARRAY(arena, uint8_t, (capacity + 7) >> 3)};
}

void read_column(column *into, uint32_t number, row_span span) {
  const bool has_nulls = span.places
                             ? br_read_at(number, span.places, span.count, into->values, into->bits)
                             : br_read(number, span.first, span.count, into->values, into->bits);
  into->valid = has_nulls ? into->bits : NULL;
}

void load_column(br_batch *batch, role as, uint32_t number, int type, row_span span) {
  if (type == ABSENT) return;
  if (!batch->columns[as].values) {
    br_set_column(batch, as, new_column(batch->arena, (dtype)type, batch->capacity));
  }
  read_column(batch->columns + as, number, span);
}

void load_rows(const br_call *call, br_batch *batch, bool with_weights, row_span span) {
  const int *types = call->types;
  load_column(batch, ROLE_MASK, ROLE_MASK, types[ROLE_MASK], span);
  load_column(batch, ROLE_VALUES, call->values_column, types[ROLE_VALUES], span);
  if (with_weights) load_column(batch, ROLE_WEIGHTS, ROLE_WEIGHTS, types[ROLE_WEIGHTS], span);
  load_column(batch, ROLE_GROUPS, ROLE_GROUPS, types[ROLE_GROUPS], span);
}
