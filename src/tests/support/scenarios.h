// A small run of each kind of reduction, whose messages the tests and the fuzzer tamper with.
#ifndef SCENARIOS_H
#define SCENARIOS_H

#include "driving.h"

typedef enum scenario_kind {
  EXTENT,
  MOMENTS,
  HISTOGRAM,
  TENSORFLOW_HISTOGRAM,
  BINCOUNT,
  ORDER_CHECK,
  TOP_K,
  SAMPLED_RANK,
  SAMPLED_QUANTILES,
  STREAMED_QUANTILES,
  SPARING_QUANTILES,
  GROUPED_QUANTILES,
  CHANNEL_QUANTILES,
  // The rest have weights.
  WEIGHTED_EXTENT,
  WEIGHTED_BINCOUNT,
  GROUPED_WEIGHTED_2D,
  SAMPLED_WEIGHTED_QUANTILES,
  STREAMED_WEIGHTED_QUANTILES,
  GROUPED_REPEATS,
  SCENARIO_KINDS,
} scenario_kind;

typedef struct {
  table rows;
  br_reduction *reduction;  // It is ready for a pass over every row.
} scenario;

// The same arguments give the same scenario.
scenario begin_scenario(br_arena *arena, scenario_kind kind, dtype type);

// A message with these bytes, and the checksum that they should have.
br_array resealed(br_arena *arena, const uint8_t *bytes, size_t count);
enum { SEAL_BYTES = 8 };

#endif
