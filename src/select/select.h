// The reductions and maps that the selections are made of.
#ifndef SELECT_H
#define SELECT_H

#include "core/map.h"

typedef struct br_query br_query;
// Quantiles of the numbers, as float64. It borrows `q`, which may be in any order.
br_query *quantile_query(br_arena *arena, const double *q, size_t count, method rule);
// The value of one rank, in its own type. NaN is the largest.
br_query *rank_query(br_arena *arena, double rank);
// Whether rows are better copied whole, for a map, than streamed through a reduction each.
bool copies_rows(double width, size_t query_count);

// The least and the greatest value in its own type, or nothing. Weights are read as a
// selection reads them.
br_reduction *begin_extent(br_arena *arena, dtype type, bool weighted);
// For each entry of the query, its result in each group or channel. With `row_count` infinite, no
// sample is asked for. A pass after the first has up to `max_buckets` counters, and besides those
// keeps up to `max_kept` keys if that saves a later one.
br_reduction *begin_selection(br_arena *arena, br_query *query, dtype type, size_t group_count,
                              size_t channels, bool weighted, double row_count, double max_buckets,
                              double max_kept);
// The best k or fewer values as `out_type`, and their int32 indices counted from `origin`.
br_reduction *begin_top_k(br_arena *arena, dtype type, dtype out_type, size_t k, bool largest,
                          bool with_nan, double origin);

// For each entry of the query, its result in each of the batch's rows.
br_map *prepare_selection(br_arena *arena, br_query *query, dtype type, size_t width, double items);
// Each row's best k values, NaN last, and their int32 indices.
br_map *prepare_top_k(br_arena *arena, dtype type, size_t k, bool largest, size_t width,
                      double items);

#endif
