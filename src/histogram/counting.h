// The reductions that count, and the bin mappers that they take.
#ifndef COUNTING_H
#define COUNTING_H

#include "core/reduction.h"
#include "search/bin_mapper.h"

// Slot 0 is below the edges; then come the bins, then above, then NaN. See add_edges for `narrow`.
bin_mapper *edges_mapper(br_arena *arena, dtype type, const double *edges, size_t edge_count,
                         closed end, bool narrow, double value_count);
// Equal bins and then NaN: as TensorFlow counts values, and (for maps only) as it gives their bins.
bin_mapper *tensorflow_mapper(br_arena *arena, dtype type, double lo, double step, uint32_t bins);
bin_mapper *tensorflow_bins_mapper(br_arena *arena, dtype type, double lo, double hi,
                                   uint32_t bins);

// The first two results of br_histogram, with the cells as `count_type`.
br_reduction *begin_histogram(br_arena *arena, const bin_mapper *x, const bin_mapper *y,
                              size_t group_count, bool weighted, dtype count_type,
                              double expected_rows);
br_reduction *begin_bincount(br_arena *arena, dtype type, size_t least_length, bool weighted,
                             double expected_rows);
// Float64: the count; the sums of d, d^2 and d^3, for d = (value - centre) * scale; and 1 if any
// value has a fraction. No value is NaN, or outside [least, most].
br_reduction *begin_moments(br_arena *arena, dtype type, double least, double most, double centre,
                            double scale);

#endif
