// Floyd-Rivest sampling, as in their algorithm SELECT: two keys of a sample, on either side of a
// rank, almost surely enclose it, so one pass need keep only the few keys between them. If they do
// not, radix select goes on from that pass's counts.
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
// Systematic resampling: keeps each key as often as its weight says, after which all count alike.
void thin_by_weight(sample *drawn);
// Sets the counting pass's key ranges, in its arena. Overwrites the sample.
void choose_ranges_from_sample(counting_pass *into, const sample *drawn, br_query *query,
                               double row_count);

#endif
