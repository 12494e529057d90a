// A sieve is one pass of a selection that streams its input. It counts the keys in some windows of
// the key space, and each window also keeps its keys or counts them by their next digit.
#ifndef SIEVE_H
#define SIEVE_H

#include "core/census.h"
#include "core/message.h"
#include "core/operation.h"
#include "search/locate.h"
#include "select/ledger.h"

enum {
  // Two digits cover a 32-bit key and four a 64-bit one, with counters that fit in L2.
  MAX_DIGITS = 1 << 16,
  // With more windows, locating each key among them is faster than a filter for each.
  MAX_FILTERS = 8,
  SIEVE_BLOCK = MAX_PILED,
};

typedef struct {
  interval keys;  // None is NaN.
  uint32_t group;
  // If negative, `store` has the window's keys, unless they number more than `capacity`. Otherwise
  // it has `capacity` cells, each the count of one (key - keys.lo) >> shift.
  int shift;
  size_t capacity;
  void *store;
  interval seen;  // Encloses the keys in the cells. It ends the search early where keys repeat.
  // With weights: those of the keys that are kept, or else the first cell's slot in the ledger.
  double *weights;
  size_t weight_count;
  uint32_t first_slot;
} window;

window keeping_window(interval keys, uint32_t group, size_t capacity);
// It has the finest digit that needs at most so many cells, which is at least 2.
window counting_window(interval keys, uint32_t group, size_t most_cells);

typedef struct {
  br_arena *arena;
  dtype type;
  window *windows;  // In order of group and then of key, and not overlapping.
  size_t window_count;
  size_t group_count;
  // Row i is in group i % channels, if there are several. They need a census.
  size_t channels;
  bool weighted;
  // How many keys are in each gap and window: gap, window, gap and so on. The last gap has NaN too.
  uint64_t *tallies;
  bool counts_gaps;  // If not, the gaps' tallies mean nothing. With groups they never do.
  uint64_t nans;
  ledger *sums;  // With weights: a slot for each tally, if gaps are counted, and for each cell.

  census *narrow_values;  // Stands in for the cells of windows that hold every key, or null.
  // With many windows, one of these three finds a key's tally.
  uint32_t *first_window;  // Of each group.
  locator *finder;
  uint16_t *slot_of_digit;
  int digit_shift;
} sieve;

// Gives memory to a sieve whose fields up to `weighted` are set.
void open_sieve(sieve *self, double expected_rows);
void add_to_sieve(sieve *self, const rows *batch);
// Brings the windows and the tallies up to date.
void settle_sieve(sieve *self);

INLINE uint64_t count_in_window(const sieve *self, size_t index) {
  return self->tallies[2 * index + 1];
}

void put_windows(writer *plan, const sieve *self);
// Sets the fields that open_sieve needs, besides the arena, the type and the number of groups.
void take_windows(reader *plan, sieve *self);
void put_findings(writer *partial, sieve *self);
void take_findings(reader *partial, sieve *self, uint64_t row_count);

// Few windows: each makes its own pass over a block of wide values. Returns how many are NaN.
DECLARE_KEYED(size_t, filter_each, const sieve *self, const key *wide, size_t count);
// Many windows, groups or weights: each value is sent to its own window.
DECLARE_KEYED(void, route_each, const sieve *self, const key *wide, const uint32_t *groups,
              const double *weights, size_t count);

// Rows that were routed: each has a key and a slot, and `hits` lists those in a window.
typedef struct {
  const key *keys;
  const uint32_t *slots;
  size_t count;
  const uint32_t *hits;
  size_t hit_count;
} routed;

void tally_gaps(const sieve *self, const uint32_t *slots, size_t count);
void route_weights(const sieve *self, const routed *block, const double *weights);

#endif
