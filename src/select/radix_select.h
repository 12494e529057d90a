// Selection in passes. Each pass narrows the keys that can hold a rank, by at least one digit after
// the first, so the work is linear on every input.
#ifndef RADIX_SELECT_H
#define RADIX_SELECT_H

#include "select/counting_pass.h"
#include "select/targets.h"

// Follows the first pass, whose key ranges and gaps cover every key.
void start_radix_select(target_set *self, const counting_pass *first);
// Follows a pass with a key range for each open candidate range. False if its counts show that the
// data changed.
bool refine_candidates(target_set *self, const counting_pass *latest);
// Sets the next pass's key ranges, in the counting pass's arena. If `all_rows` is not 0 but the
// number of rows, and that is large, the key ranges are chosen to make partials of one size for any
// such number.
void choose_ranges(counting_pass *next, const target_set *self, double max_buckets, double max_kept,
                   double all_rows);

#endif
