// A counting pass of radix select, over input that streams by. It counts the keys in some ranges,
// and for each range either keeps the keys or makes a histogram of them.
#ifndef COUNTING_PASS_H
#define COUNTING_PASS_H

#include "core/count_table.h"
#include "core/message.h"
#include "core/operation.h"
#include "search/locate.h"
#include "select/weight_histogram.h"

enum {
  // Two passes resolve a 32-bit key and four a 64-bit one, with counters that fit in L2.
  MAX_BUCKETS = 1 << 16,
  // With more key ranges, locating each key among them is faster than a filter for each.
  MAX_FILTERS = 8,
  PASS_BLOCK = MAX_WEIGHT_BLOCK,
};

typedef struct {
  interval keys;  // None is NaN.
  uint32_t group;
  // If negative, `store` has the key range's keys, unless they number more than `capacity`.
  // Otherwise it has `capacity` buckets, each the count of one (key - keys.lo) >> shift.
  int shift;
  size_t capacity;
  void *store;
  interval seen;  // Encloses the keys in the buckets. It ends the search early where keys repeat.
  // With weights: those of the keys that are kept, or else the first bucket's slot in the weight
  // histogram.
  double *weights;
  size_t weight_count;
  uint32_t first_slot;
} key_range;

key_range keeping_range(interval keys, uint32_t group, size_t capacity);
// Its buckets are the narrowest of which at most `max_buckets`, 2 or more, cover the keys.
key_range counting_range(interval keys, uint32_t group, size_t max_buckets);

typedef struct {
  br_arena *arena;
  dtype type;
  key_range *ranges;  // In order of group and then of key, and not overlapping.
  size_t range_count;
  size_t group_count;
  // Row i is in group i % channels, if there are several. They need a count table.
  size_t channels;
  bool weighted;
  // How many keys are in each gap and key range: gap, key range, gap and so on. The last gap has
  // NaN too.
  uint64_t *tallies;
  bool counts_gaps;  // If not, the gaps' tallies mean nothing. With groups they never do.
  uint64_t nans;
  weight_histogram *sums;  // With weights: a slot for each tally, and then for each bucket.

  count_table *narrow_values;  // For 8- and 16-bit integers, it may replace the buckets.
  // With many key ranges, one of these three finds a key's tally.
  uint32_t *first_range;  // Of each group.
  locator *finder;
  uint16_t *slot_of_bucket;
  int bucket_shift;
} counting_pass;

// Allocates the counters of a pass whose fields up to `weighted` are set.
void open_counting_pass(counting_pass *self, double expected_rows);
void add_to_counting_pass(counting_pass *self, const rows *batch);
// Brings the key ranges and the tallies up to date.
void flush_counting_pass(counting_pass *self);

INLINE uint64_t count_in_range(const counting_pass *self, size_t index) {
  return self->tallies[2 * index + 1];
}

void put_ranges(writer *plan, const counting_pass *self);
// Sets what open_counting_pass needs, besides the arena, the type and the number of groups.
void take_ranges(reader *plan, counting_pass *self);
void put_pass_counts(writer *partial, counting_pass *self);
void take_pass_counts(reader *partial, counting_pass *self, uint64_t row_count);

// Few key ranges: each makes its own pass over a block of wide values. Returns how many are NaN.
DECLARE_KEYED(size_t, filter_each, const counting_pass *self, const key *wide,
              const double *weights, size_t count);
// Many key ranges, or groups: each value is sent to its own key range.
DECLARE_KEYED(void, route_each, const counting_pass *self, const key *wide, const uint32_t *groups,
              const double *weights, size_t count);

// Rows that were routed: each has a key and a slot, and `hits` lists those in a key range.
typedef struct {
  const key *keys;
  const uint32_t *slots;
  size_t count;
  const uint32_t *hits;
  size_t hit_count;
} routed;

void tally_gaps(const counting_pass *self, const uint32_t *slots, size_t count);
void route_weights(const counting_pass *self, const routed *block, const double *weights);

#endif
