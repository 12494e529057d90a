// The loops of bucket select that read the values.
#ifndef BUCKET_ASSIGN_H
#define BUCKET_ASSIGN_H

#include "core/lanes.h"

enum { BYTE_BUCKETS = 256 };

// Gives each wide value a bucket, never a lower one to a higher value, and the last one to NaN.
// They are numbered from INT8_MIN, since only signed bytes compare in one instruction. They divide
// a range that probably holds that rank, and values outside it share the end ones. False if it
// finds none.
DECLARE_KEYED(bool, assign_buckets, int8_t *buckets, const key *wide, size_t count, size_t rank,
              bool floating);
// Whether the wide value at `value` is sure to have the ranks from `start` up to `end`.
DECLARE_KEYED(bool, has_ranks, const key *value, const key *wide, size_t count, size_t start,
              size_t end, bool floating);

#endif
