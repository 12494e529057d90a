// Sorting and ordering of whole arrays, which are rows of `width` end to end. The values are
// overwritten. `valid` is bits, or null if no element is null.
//
// A long single row may go straight to the call's output, from its entry `first`. The result's data
// is then null.
#ifndef WHOLE_ROWS_H
#define WHOLE_ROWS_H

#include "binrank.h"

// In place of `first`, asks argsort for its data however long it is.
enum { NO_OUTPUT = -1 };

// Sorts each row, with missing values last. Integers may have nulls only if `drops_missing`, which
// needs a single row. `out_type` is `type`, or may be float32 for a 16-bit float; `values` has room
// for `count` of it.
const br_array *sort_column(br_arena *arena, dtype type, void *values, const uint8_t *valid,
                            size_t count, size_t width, bool descending, bool drops_missing,
                            dtype out_type, double first);

// An order by one or more columns, of which the first decides first. It serves for one result.
typedef struct br_ordering br_ordering;
br_ordering *new_ordering(br_arena *arena, size_t count, size_t width, size_t column_count);
void order_by(br_ordering *self, dtype type, void *values, const uint8_t *valid, bool descending);
// Leaves out the elements whose bit is clear. Needs a single row.
void mask_ordering(br_ordering *self, const uint8_t *kept);
// Int32 indices within each row.
const br_array *argsort(br_ordering *self, double first);
// Float64 ranks within each row. Needs no mask, and missing values only in a single column.
const br_array *ranks_of_ordering(br_ordering *self, ties rule);

#endif
