// Fixed ranks of every window of one length.
#ifndef MEDIAN_NETWORK_H
#define MEDIAN_NETWORK_H

#include "binrank.h"

static inline size_t tile_bits(size_t window) { return 32 - __builtin_clz(window); }

// Short tiles are worked on together, up to 128 vectors, of which every level still fits in L1.
static inline size_t tiles_at_once(size_t window) { return (127U >> tile_bits(window)) + 1; }

// Writes to out[r * stride + i] the value of rank lowest + r in values[i, i + window), for i below
// `count`. Both buffers are padded as new_rows pads them.
DECLARE_KEYED(void, select_in_windows, br_arena *arena, double *out, size_t stride,
              const double *values, size_t count, size_t window, size_t lowest, size_t rank_count);

#endif
