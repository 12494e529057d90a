// The host of the C tests: runs operations over a table, as the JavaScript does.
#ifndef DRIVING_H
#define DRIVING_H

#include "core/reduction.h"
#include "samples.h"
#include "select/select.h"

// A pass is fed directly, or made in this many parts by way of a plan and partials.
enum { DIRECTLY = 0, IN_PARTS = 3 };

// A call on some rows, which lasts until the next is opened.
br_call *open_call(const table *rows, size_t first, size_t count);
// Makes the call write an entry of this type for each value, and gives where.
void *new_output(br_call *call, dtype type);
// What br_size_output was last told.
extern size_t sized_output;
br_reduction *resume(br_arena *arena, br_array plan, double expected_rows);
void feed_rows(br_reduction *self, const table *rows, size_t first, size_t count);
// Begins from the plan in an arena of its own, and gives the partial in the table's.
br_array partial_of(const br_array *plan, const table *rows, size_t first, size_t count);
// Feeds the sample, if one is wanted, and ends that pass.
void take_sample(br_reduction *self, const table *rows);
// Returns whether another is needed.
bool make_pass(br_reduction *self, const table *rows, size_t parts);
// Returns how many passes read every row.
size_t make_passes(br_reduction *self, const table *rows, size_t parts);
const br_array *reduce(br_reduction *self, const table *rows, size_t parts);

#endif
