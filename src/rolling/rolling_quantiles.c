// The whole operation: streams the values in, and writes each run of answers as it becomes ready.
#include "core/call.h"
#include "rolling/rolling.h"

void br_rolling_quantiles(br_call *call, double width, const double *q, size_t q_count, method rule,
                          size_t before, size_t after, size_t min_count, double span,
                          uint64_t widest_gap) {
  const double length = call->length;
  br_rolling *rolling = begin_rolling(call->arena, values_type(call), length, width, before, after,
                                      min_count, rule, q_count);
  const int stamp_type = call->types[ROLE_SECOND];
  if (stamp_type != ABSENT) br_roll_by_stamps(rolling, (dtype)stamp_type, span, widest_gap);
  br_batch *batch = batch_for(call, BATCH);
  const column *values = batch->columns + ROLE_VALUES;
  const column *stamps = batch->columns + ROLE_SECOND;
  double done = 0;
  for (int64_t first = 0; first < call->count; first += BATCH) {
    const row_span rows = {first, at_most(call->count - first, BATCH), NULL};
    load_rows(call, batch, false, rows);
    load_column(call, batch, ROLE_SECOND, rows);
    const size_t ready = feed_rolling(rolling, values->values, values->valid, stamps->values,
                                      stamps->valid, rows.count);
    for (size_t i = 0; ready > 0 && i < q_count; i++) {
      br_write(0, (double)i * length + done, ready, rolling_answers(rolling, q[i]));
    }
    done += (double)ready;
  }
}
