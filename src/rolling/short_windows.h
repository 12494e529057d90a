// Quantiles of short windows of any lengths.
#ifndef SHORT_WINDOWS_H
#define SHORT_WINDOWS_H

#include "rolling/state.h"

// In longer windows, tiles overlap so much that sliding is quicker.
enum { MAX_SHORT_WINDOW = 192 };

void answer_by_prefix_counts(const br_rolling *self, double q);

#endif
