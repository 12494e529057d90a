// What an operation knows of its call, and how it reads the columns.
#ifndef CALL_H
#define CALL_H

#include "core/operation.h"

enum { ABSENT = -1 };

struct br_call {
  br_arena *arena;  // `own`, unless the call is deferred.
  br_arena *own;
  uint64_t first_row;
  double length;  // Infinite for rows that have not come yet.
  missing missing_rule;
  int types[ROLE_SORTED];  // Each a dtype, or ABSENT.
  uint32_t values_column;  // The number of the column that batches take as their values.
  bool writes;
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

// Consecutive rows, or else those at some places.
typedef struct {
  double first;
  size_t count;
  const double *places;
} row_span;

column new_column(br_arena *arena, dtype type, size_t capacity);
void read_column(column *into, uint32_t number, row_span span);
// Reads a column into one of a batch's roles, if the call has it.
void load_column(br_batch *batch, role as, uint32_t number, int type, row_span span);
// Reads the values, and the columns that say which rows are absent.
void load_rows(const br_call *call, br_batch *batch, bool with_weights, row_span span);

// For an operation that has nothing to give.
extern const br_array NO_RESULTS[1];

#endif
