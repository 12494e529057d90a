// Quantiles of windows of any lengths, whose ends never move back.
#ifndef SLIDE_H
#define SLIDE_H

#include "rolling/state.h"

// Sets `order`, `ranks` and `numbers`, which serve every q.
void rank_held(br_rolling *self);
void answer_by_sliding(const br_rolling *self, double q);

#endif
