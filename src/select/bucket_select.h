// One step of bucket select, for values that are all in memory.
#ifndef BUCKET_SELECT_H
#define BUCKET_SELECT_H

#include "core/lanes.h"

// With fewer values there is no room for the step's scratch memory, and little to gain.
enum { MIN_BUCKETED = 65 };

// The ranks from `start` up to `end`, which is left out.
typedef struct {
  size_t start;
  size_t end;
} rank_range;

// Copies the values of some ranks to `to`, which is as long as `wide`, and returns those ranks.
// They enclose the one or two that are wanted. If they would be most of the ranks, it copies none
// and returns an empty range. The type is a wide one. NaN ranks last, and is never the second of
// two.
rank_range take_wanted_buckets(key *to, const key *wide, size_t count, rank_range wanted,
                               dtype type);

#endif
