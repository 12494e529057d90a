// What an operation knows of its call, and how it reads the columns.
#ifndef CALL_H
#define CALL_H

#include "core/operation.h"

enum { ABSENT = -1 };

struct br_call {
  br_arena *arena;  // `own`, unless the call is deferred.
  br_arena *own;
  br_arena *home;  // For what lasts from call to call.
  int64_t first_row;
  double length;  // Infinite for rows that have not come yet.
  int64_t count;  // The same, if it is finite.
  missing missing_rule;
  int types[ROLE_SORTED];  // Each a dtype, or ABSENT.
  uint32_t values_column;  // The number of the column that batches take as their values.
  bool writes;
  // It has room for BATCH elements of any type in each column. See br_values for `is_loaded`.
  br_batch *batch;
  bool is_loaded;
  br_array result;
  // See br_defer.
  bool defers;
  bool watches;
  bool spares;
  double max_cells;
  double max_kept;
  // What one call prepares for later ones. It is emptied between calls, once it is full.
  br_arena *cache_arena;
  void *cache;
  bool is_cache_full;
};

INLINE dtype values_type(const br_call *call) { return (dtype)call->types[ROLE_VALUES]; }

INLINE bool has_column(const br_call *call, role as) { return call->types[as] != ABSENT; }

// The values, if all are in the fixed buffer and no other column says anything of them. Setting a
// reduction or a map up would then cost more than the kernel, which can be called at once.
INLINE void *plain_values(const br_call *call) {
  const int *types = call->types;
  const bool is_plain = call->is_loaded && !call->defers &&
                        (types[ROLE_WEIGHTS] & types[ROLE_GROUPS] & types[ROLE_MASK]) == ABSENT;
  return is_plain ? call->batch->buffers[ROLE_VALUES] : NULL;
}

// Room for BATCH elements of any type, for a call with plain values.
INLINE void *spare_buffer(const br_call *call) { return call->batch->buffers[ROLE_SECOND]; }

// Gives one array as the call's results.
INLINE const br_array *one_result(br_call *call, void *data, size_t length) {
  call->result = (br_array){data, length};
  return &call->result;
}

// Consecutive rows, or else those at some places.
typedef struct {
  int64_t first;
  size_t count;
  const double *places;
} row_span;

column new_column(br_arena *arena, dtype type, size_t capacity);
void read_column(column *into, uint32_t number, row_span span);
// A batch with no columns yet, which lasts until the next is asked for.
br_batch *batch_for(br_call *call, size_t capacity);
// Reads a column into its role in a batch, if the call has it.
void load_column(br_call *call, br_batch *batch, role as, row_span span);
// Reads the values, and the columns that say which rows are absent.
void load_rows(br_call *call, br_batch *batch, bool with_weights, row_span span);

INLINE size_t at_most(uint64_t count, size_t limit) {
  return count < limit ? (size_t)count : limit;
}

// For an operation that has nothing to give.
extern const br_array NO_RESULTS[1];

#endif
