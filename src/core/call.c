#include "core/call.h"

const br_array NO_RESULTS[1];

static br_batch *new_batch(br_arena *arena, size_t capacity) {
  br_batch *batch = NEW_ZEROED(arena, br_batch, 1);
  const size_t bytes = (capacity / 64 + 1) * 8;
  batch->capacity = capacity;
  batch->unmasked = alloc_bytes(arena, bytes);
  batch->kept = alloc_bytes(arena, bytes);
  batch->spare_bits = alloc_bytes(arena, bytes);
  return batch;
}

static void make_room(br_arena *arena, br_batch *batch, role as, dtype type) {
  batch->columns[as] = new_column(arena, type, batch->capacity);
  batch->buffers[as] = batch->columns[as].values;
  if (as == ROLE_WEIGHTS) batch->weights = NEW_ARRAY(arena, double, batch->capacity);
}

br_call *br_new_call(void) {
  br_arena *home = new_arena();
  br_call *call = NEW_ZEROED(home, br_call, 1);
  call->home = home;
  call->own = new_child_arena(home);
  call->batch = new_batch(home, BATCH);
  for (role as = ROLE_VALUES; as < ROLE_SORTED; as++)
    make_room(home, call->batch, as, DTYPE_FLOAT64);
  return call;
}

void *br_values(const br_call *call) { return call->batch->buffers[ROLE_VALUES]; }

void br_free_call(br_call *call) { br_free_arena(call->home); }

br_arena *br_open(br_call *call, double first_row, double length, missing rule, bool writes,
                  bool is_loaded, int values, int second, int weights, int groups, int mask) {
  empty_arena(call->own);
  if (call->is_cache_full) {
    empty_arena(call->cache_arena);
    call->cache = NULL;
    call->is_cache_full = false;
  }
  call->first_row = (int64_t)first_row;
  call->length = length;
  call->count = length < INFINITY ? (int64_t)length : 0;
  call->is_loaded = is_loaded;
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
  return call->arena = new_arena();
}

column new_column(br_arena *arena, dtype type, size_t capacity) {
  void *values = alloc_bytes(arena, (uint64_t)capacity * element_size(type));
  return (column){values, NULL, type, NEW_ARRAY(arena, uint8_t, (capacity + 7) >> 3)};
}

void read_column(column *into, uint32_t number, row_span span) {
  const bool has_nulls =
      span.places ? br_read_at(number, span.places, span.count, into->values, into->bits)
                  : br_read(number, (double)span.first, span.count, into->values, into->bits);
  into->valid = has_nulls ? into->bits : NULL;
}

br_batch *batch_for(br_call *call, size_t capacity) {
  // Only a buffer of the exact size lets the sanitizers see past its end.
  br_batch *batch =
      capacity <= BATCH && !IS_SANITIZED ? call->batch : new_batch(call->arena, capacity);
  for (role as = ROLE_VALUES; as < ROLE_SORTED; as++) {
    batch->columns[as].values = NULL;
    batch->columns[as].valid = NULL;
  }
  return batch;
}

void load_column(br_call *call, br_batch *batch, role as, row_span span) {
  const uint32_t number = as == ROLE_VALUES ? call->values_column : as;
  const int type = call->types[number < ROLES ? number : ROLE_VALUES];
  if (type == ABSENT) return;
  column *into = batch->columns + as;
  if (!batch->buffers[as]) make_room(call->arena, batch, as, (dtype)type);
  into->values = batch->buffers[as];
  into->type = (dtype)type;
  const bool is_there = call->is_loaded && number == ROLE_VALUES && batch == call->batch &&
                        !span.places && span.first == 0;
  // An operation may overwrite them, so they serve once.
  if (as == ROLE_VALUES) call->is_loaded = false;
  if (!is_there) read_column(into, number, span);
}

void load_rows(br_call *call, br_batch *batch, bool with_weights, row_span span) {
  if (has_column(call, ROLE_MASK)) load_column(call, batch, ROLE_MASK, span);
  load_column(call, batch, ROLE_VALUES, span);
  if (with_weights && has_column(call, ROLE_WEIGHTS)) load_column(call, batch, ROLE_WEIGHTS, span);
  if (has_column(call, ROLE_GROUPS)) load_column(call, batch, ROLE_GROUPS, span);
}
