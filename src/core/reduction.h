// A reduction turns all the rows into one result, in one or more passes. It is a struct that starts
// with a br_reduction, and a table of steps.
#ifndef REDUCTION_H
#define REDUCTION_H

#include "core/call.h"
#include "core/message.h"

typedef struct steps {
  size_t size;  // Of its struct.
  // Sees every row in its place, with `kept` to say which count, instead of compacted rows.
  bool keeps_places;
  // Is given rows outside the operation's bounds too.
  bool applies_bounds;
  const weight_rule *weights_do;

  void (*feed)(br_reduction *self, const rows *batch);
  // Returns whether another pass is needed, and prepares it. Null if one pass always does.
  bool (*end_pass)(br_reduction *self);
  // Fills `results`.
  void (*finish)(br_reduction *self);
} steps;

// How a kind of reduction is written in plans and partials. Only parallel/plans.c names these, so
// that a bundle without the pool or partitions has none of their code.
typedef struct {
  const char *name;  // How a plan refers to it.
  const steps *steps;
  // All that another thread or machine needs to make this pass over some of the rows. The two may
  // be null if that is nothing.
  void (*write_plan)(const br_reduction *self, writer *plan);
  void (*read_plan)(br_reduction *self, reader *plan);
  // What it learnt from those rows, and how that is added to what was learnt from others.
  void (*write_partial)(br_reduction *self, writer *partial);
  void (*merge)(br_reduction *self, reader *partial, uint64_t row_count);
} codec;

// What a pass has met. Rows that were absent are in neither count.
typedef struct {
  uint64_t rows;
  uint64_t nulls;
  uint64_t checksum;  // If the reduction watches for changes.
} totals;

enum { MAX_RESULTS = 4 };

struct br_reduction {
  br_operation base;
  const steps *steps;
  dtype second_type;
  bool has_second;
  bool swaps_columns;  // Whether its values are the second column.
  bool has_weights;
  size_t group_count;  // 0 if the rows have no groups.

  double expected_rows;  // Only for tuning; infinite if unknown.
  size_t batch_rows;
  size_t sample_rows;    // If not 0, the pass wants a sample of this size instead of every row.
  double partial_cells;  // The cost of a partial of this pass, besides what grows with its rows.

  // Whether `feed` sets met_nan. Such a reduction reads only values, and leaves them as they are.
  bool notices_nan;
  bool met_nan;

  totals pass;
  bool watches;
  bool spares_messages;
  bool has_first_pass;
  totals first_pass;
  uint64_t plan_hash;  // 0 until this pass has a plan.

  // An operation of several stages goes on from this one's results with the reduction that it
  // gives.
  br_reduction *(*next_stage)(void *operation, const br_array *results);
  void *operation;

  br_array results[MAX_RESULTS];
};

// A zeroed struct of the steps' size.
void *new_reduction(br_arena *arena, const steps *of, dtype type, double expected_rows);

// One place in each of `count` equal strata, scattered so that no period lines up with them.
const double *sample_places(br_arena *arena, size_t count, double first, double length);
// What a partition's rows are compared by, from one pass to the next.
double digest_of(totals seen, dtype type);
// Makes all its passes over some of the call's rows, and gives the results.
const br_array *reduce_rows(br_call *call, br_reduction *self, int64_t first, int64_t count);
// The same for all the rows, unless the call is deferred.
const br_array *run_reduction(br_call *call, br_reduction *self);

#endif
