// Rolling quantiles, whose answers lag their input, since they wait for whole windows.
#ifndef ROLLING_H
#define ROLLING_H

#include "binrank.h"

typedef struct br_rolling br_rolling;
// For `total` values in rows of `width`. A window is the value, and up to `before` and `after`
// others of its row; it holds at most MAX_WINDOW. min_count is at least 1.
br_rolling *begin_rolling(br_arena *arena, dtype type, double total, double width, size_t before,
                          size_t after, size_t min_count, method rule, size_t q_count);
// Makes a window of one value into all those whose stamps are earlier by less than `span`. For
// integers `span` is 0, and they are earlier by at most widest_gap.
void br_roll_by_stamps(br_rolling *self, dtype type, double span, uint64_t widest_gap);
// Takes the next values, and returns how many more can now be answered: after the last, all.
size_t feed_rolling(br_rolling *self, const void *values, const uint8_t *valid, const void *stamps,
                    const uint8_t *valid_stamps, size_t count);
// Those answers, which last until the next call.
const double *rolling_answers(const br_rolling *self, double q);

#endif
