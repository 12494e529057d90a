// Sorting and ordering of whole arrays, which are rows of `width` end to end. The values are
// overwritten. `valid` is bits, or null if no element is null.
#ifndef WHOLE_ROWS_H
#define WHOLE_ROWS_H

#include "binrank.h"

// Sorts each row, with missing values last. Integers may have nulls only if `drops_missing`, which
// needs a single row. `out_type` is `type`, or may be float32 for a 16-bit float; `values` has room
// for `count` of it.
const br_array *br_sort(br_arena *arena, dtype type, void *values, const uint8_t *valid,
                        size_t count, size_t width, bool descending, bool drops_missing,
                        dtype out_type);

// An order by one or more columns, of which the first decides first. It serves for one result.
typedef struct br_ordering br_ordering;
br_ordering *br_new_ordering(br_arena *arena, size_t count, size_t width, size_t column_count);
void br_order_by(br_ordering *self, dtype type, void *values, const uint8_t *valid,
                 bool descending);
// Leaves out the elements whose entry is 0 or missing. Needs a single row.
void br_mask_ordering(br_ordering *self, dtype type, const void *mask, const uint8_t *valid);
// Int32 indices within each row.
const br_array *br_argsort(br_ordering *self);
// Float64 ranks within each row. Needs one column and no mask.
const br_array *br_rank(br_ordering *self, ties rule);

#endif
