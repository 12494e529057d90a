// The first pass's key ranges, from a sample. They only need to be likely: a miss costs another
// pass.
#ifndef FLOYD_RIVEST_H
#define FLOYD_RIVEST_H

#include "select/counting_pass.h"
#include "select/quantile.h"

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
// Sets the counting pass's key ranges, in its arena. Overwrites the sample.
void choose_ranges_from_sample(counting_pass *into, const sample *drawn, br_query *query,
                               double row_count);

#endif
