// Where a window of some span of stamps begins.
#ifndef CUTOFFS_H
#define CUTOFFS_H

#include "rolling/state.h"

// For each stamp's key, writes the lowest key that is within its window.
void find_cutoffs(const br_rolling *self, int64_t *cutoffs, const int64_t *stamps, size_t count);

#endif
