// Radix select, most significant digit first. A counting pass makes a histogram of the candidate
// range of each target, and the bucket that holds it is the next candidate range. Every pass after
// the first gains some bits of the key, so the work is linear on every input.
#ifndef RADIX_SELECT_H
#define RADIX_SELECT_H

#include "select/counting_pass.h"
#include "select/targets.h"

// Follows the first pass, whose key ranges and gaps cover every key.
void start_radix_select(target_set *self, const counting_pass *first);
// Follows a pass over the candidate ranges. False if its counts show that the data changed.
bool refine_candidates(target_set *self, const counting_pass *latest);
// Sets the next pass's key ranges, in that pass's arena. `all_rows` is 0, or else the number of
// rows, to keep a partial's size from growing with them.
void choose_ranges(counting_pass *next, const target_set *self, double max_buckets, double max_kept,
                   double all_rows);

#endif
