// Quantiles of short windows of one length.
#ifndef SENTINELS_H
#define SENTINELS_H

#include "rolling/state.h"

// The rows that the network answers at a time, or 0 where sliding is quicker.
size_t choose_network_rows(size_t window, dtype real_type, size_t q_count);
void answer_by_network(const br_rolling *self, double q);

#endif
