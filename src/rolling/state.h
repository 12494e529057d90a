// The rows that a rolling quantile holds until their windows are complete.
//
// Values are held as doubles, with NaN for a missing one. Rounding an int64 never reverses an
// order, so it makes no difference whether that comes before selection or after.
#ifndef ROLLING_STATE_H
#define ROLLING_STATE_H

#include "core/arena.h"
#include "core/call.h"
#include "rolling/rolling.h"

// The held rows [start, end).
typedef struct {
  uint32_t start, end;
} row_range;

struct br_rolling {
  br_arena *arena;
  dtype type;
  dtype real_type;  // float32 if that holds every value, else float64.
  method rule;
  size_t min_count;
  uint64_t total, width;

  // A window is a number of rows on either side, or else a span of stamps.
  size_t before, after;
  size_t network_rows;  // The network answers a multiple of this many rows; 0 if it is not used.
                        // With stamps, the most that it may be.
  bool stamped;
  dtype stamp_type;
  double span;          // For floating stamps.
  uint64_t widest_gap;  // For integers: the most that two stamps in a window differ by.

  // Rows [first_row, first_row + held) of the input.
  double *values;
  int64_t *stamps;  // As keys, so that one comparison serves every type.
  uint64_t first_row;
  size_t held, capacity;
  size_t last_run;  // Where the rows that share the last stamp begin.

  // Held rows [first, first + ready) are being answered; those before `needed` are then dropped.
  size_t first, ready, needed;
  void *mark;  // The arrays below lie past this mark, and are released with those rows.
  double *answers;
  void (*answer)(const br_rolling *self, double q);  // The method that suits their windows.
  row_range *windows;
  size_t longest_window;
  uint32_t *order, *ranks;
  size_t numbers;  // Held values that are not missing.
};

// Doubles with the padding that the network needs on either side.
static inline double *new_rows(const br_rolling *self, size_t count) {
  return NEW_ARRAY(self->arena, double, 2 + count + self->network_rows) + 2;
}

#endif
