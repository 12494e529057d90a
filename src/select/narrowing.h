// Selection in passes. Each pass narrows the keys that can hold a rank, by at least one digit after
// the first, so the work is linear on every input.
#ifndef NARROWING_H
#define NARROWING_H

#include "select/quantile.h"
#include "select/sieve.h"

// Keys of one group that are known to hold some consecutive targets.
typedef struct {
  interval keys;
  uint32_t group;
  uint64_t count;
  size_t first_target;
  size_t target_count;
} region;

// A target is one rank in one group. They are in order of group and then of rank.
typedef struct {
  br_arena *arena;
  dtype type;
  br_goal *goal;
  size_t group_count;  // At least 1.
  uint64_t *totals;    // For each group, the values that ranks are among.
  uint32_t *places;    // For each group and each q, its two targets.
  size_t target_count;
  uint64_t *ranks;  // Of a target that is not found yet, within its region.
  int64_t *found;
  // What the next pass must look into.
  region *open;
  size_t open_count;
  // With weights, each target has an amount, and the amount in its group below its region.
  scale scale;
  digit *amounts;
  digit *below;
} narrowing;

INLINE double most_targets(const narrowing *self) {
  return 2.0 * (double)self->goal->count * (double)self->group_count;
}

void make_room(narrowing *self);
// Lists the targets of a group of so many values.
void aim(narrowing *self, uint32_t group, uint64_t total);
// Once every target is found, writes quantile i of each group to out[i * stride + group].
void blend_found(const narrowing *self, double *out, size_t stride);

// Follows the first pass, whose windows and gaps cover every key.
void start_narrowing(narrowing *self, const sieve *first);
// Follows a pass with a window for each open region. False if its counts show that the data
// changed.
bool narrow_further(narrowing *self, const sieve *latest);
// Sets the next pass's windows, in the sieve's arena. If `all_rows` is not 0 but the number of
// rows, and that is large, the windows are chosen to make partials of one size for any such number.
void choose_windows(sieve *next, const narrowing *self, double most_cells, double most_kept,
                    double all_rows);

#endif
