// Preparing bins costs as much as counting a thousand values, and many small calls share theirs.
#ifndef CACHE_H
#define CACHE_H

#include "core/call.h"
#include "search/bin_mapper.h"

// All that some bins depend on, but for the call.
typedef struct {
  double lo;
  double hi;
  uint32_t bins;
  uint32_t options;
} bins_key;

typedef struct {
  br_array edges;
  const bin_mapper *mapper;
} prepared_bins;

// Prepares bins in an arena, for about so many values.
typedef prepared_bins prepare_bins(void *context, br_arena *arena, double value_count);

// What `prepare` gives, or gave for the same key and type in an earlier call.
prepared_bins cached_bins(br_call *call, bins_key key, dtype type, prepare_bins *prepare,
                          void *context);

#endif
