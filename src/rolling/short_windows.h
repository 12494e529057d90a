// Quantiles of short windows of any lengths.
#ifndef SHORT_WINDOWS_H
#define SHORT_WINDOWS_H

#include "rolling/state.h"

// For longer windows, sliding is quicker.
enum { MAX_SHORT_WINDOW = 48 };

void answer_by_counting(const br_rolling *self, double q);

#endif
