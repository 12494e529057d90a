// The reductions and maps that the searches are made of.
#ifndef SEARCHES_H
#define SEARCHES_H

#include "core/map.h"
#include "search/bin_mapper.h"

// Each value's slot as int32 or int64, or (`flips`) the number of bins less its slot. A missing
// value gets -1 if `marks_missing`.
br_map *prepare_slots(br_arena *arena, const bin_mapper *mapper, dtype index_type, bool flips,
                      bool marks_missing, double items);
// See br_check_order.
br_reduction *begin_order_check(br_arena *arena, dtype type, double width, bool may_fall);

#endif
