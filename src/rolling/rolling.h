// Rolling quantiles. Rows are held until their windows are complete, and then answered in one of
// two ways: by a selection network, or by sliding over the rows' ranks.
//
// Values are held as doubles, with NaN for a missing one. Rounding an int64 never reverses an
// order, so it makes no difference whether that comes before selection or after.
#ifndef ROLLING_H
#define ROLLING_H

#include "binrank.h"

// The held rows [start, end).
typedef struct {
  uint32_t start, end;
} rows_between;

// A 64-bit integer is held so that it sorts unsigned, and any other type as a double.
typedef union {
  uint64_t whole;
  double real;
} stamp;

struct br_rolling {
  br_arena *arena;
  dtype type;
  dtype real_type;  // float32 if that holds every value, else float64.
  method rule;
  size_t min_count;
  uint64_t total, width;

  // A window is a number of rows on either side, or else a span of stamps.
  size_t before, after;
  size_t round;  // The network answers a multiple of this many rows; 0 if it is not used.
  bool stamped;
  dtype stamp_type;
  stamp span;  // For integers, the widest gap that is within it.

  // Rows [first_row, first_row + held) of the input.
  double *values;
  stamp *stamps;
  uint64_t first_row;
  size_t held, capacity;
  size_t last_run;  // Where the rows that share the last stamp begin.

  // Held rows [first, first + ready) are being answered; those before `needed` are then spent.
  size_t first, ready, needed;
  void *mark;  // What follows is released with them.
  double *answers;
  rows_between *windows;
  uint32_t *order, *ranks;
  size_t numbers;  // Held values that are not missing.
};

static inline size_t at_most(uint64_t count, size_t limit) {
  return count < limit ? (size_t)count : limit;
}

// Doubles with the room that the network needs on either side.
double *new_rows(const br_rolling *self, size_t count);

// ---- windows.c

void append_stamps(br_rolling *self, const void *stamps, const uint8_t *valid, size_t count);
// Sets `windows` for the ready rows, and `needed`.
void find_stamped_windows(br_rolling *self);
void find_counted_windows(br_rolling *self);

// ---- slide.c: any windows that never move back

void rank_held(br_rolling *self);
void answer_by_sliding(const br_rolling *self, double q);

// ---- fillers.c: windows of one length

// Gives 0 where sliding is quicker.
size_t network_round(size_t window, dtype real_type, size_t q_count);
void answer_by_network(const br_rolling *self, double q);

// ---- tiles.keyed.c

static inline size_t tile_bits(size_t window) { return 32 - __builtin_clz(window); }

// Short tiles go side by side, up to 128 vectors, of which every level still fits in L1.
static inline size_t tiles_abreast(size_t window) { return (127U >> tile_bits(window)) + 1; }

// Writes to out[r * stride + i] the value of rank lowest + r in values[i, i + window), for i below
// `count`. Both buffers come from new_rows.
DECLARE_KEYED(void, select_in_windows, br_arena *arena, double *out, size_t stride,
              const double *values, size_t count, size_t window, size_t lowest, size_t rank_count);

#endif
