// The reductions of groups. They hold their rows or keys, and so run in one place.
#ifndef GROUP_H
#define GROUP_H

#include "select/select.h"

// The rows are split by each column in turn.
typedef struct br_grouping br_grouping;
// `seed` is random.
br_grouping *begin_grouping(br_arena *arena, size_t rows, uint32_t seed);
// A reduction of one column of keys, with no result. Its memory may be released when it finishes.
br_reduction *begin_split(br_grouping *grouping, dtype type, bool weighted);
// Each row's group as int32, or -1; each group's count as float64; and its first row as uint32.
const br_array *finish_grouping(br_grouping *self);

// Float64: a block for each q, with an entry for each group. No group has more rows than `counts`.
br_reduction *begin_group_quantiles(br_arena *arena, br_query *query, dtype type,
                                    const double *counts, size_t group_count, bool weighted);
// Float64: five blocks (count, sum, mean, min and max), each with an entry for each group.
br_reduction *begin_summary(br_arena *arena, dtype type, size_t group_count);
// The distinct values ascending, as `result_type`, whose keys are those of `type`; then as float64
// their counts, and the number of missing rows. It must be fed at most `most_rows`. `seed` is
// random.
br_reduction *begin_value_counts(br_arena *arena, dtype type, dtype result_type, bool weighted,
                                 double most_rows, uint32_t seed);

#endif
