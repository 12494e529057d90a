// The first pass's windows, from a sample. They only need to be likely: a miss costs another pass.
#ifndef BRACKETS_H
#define BRACKETS_H

#include "select/quantile.h"
#include "select/sieve.h"

typedef struct {
  dtype type;
  key *keys;
  double *weights;  // Or null.
  size_t count;
  size_t nans;
  double rows_each;  // How many rows one drawn row stands for.
} sample;

size_t sample_size(double row_count);
// Keeps each key with a chance in proportion to its weight, after which all count alike.
void thin_by_weight(sample *drawn);
// Sets the sieve's windows, in its arena. Overwrites the sample.
void bracket_goal(sieve *into, const sample *drawn, br_goal *goal, double row_count);

#endif
