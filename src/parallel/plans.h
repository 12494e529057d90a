// binrank.h declares the functions of plans and partials.
#ifndef PLANS_H
#define PLANS_H

#include "core/reduction.h"

// The reductions that a plan can name, and then null.
extern const codec *const KINDS[];

#endif
