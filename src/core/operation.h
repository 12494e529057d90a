// What every operation shares: which rows of a batch it sees.
#ifndef OPERATION_H
#define OPERATION_H

#include "core/arena.h"
#include "core/lanes.h"

typedef struct {
  void *values;          // Null if the batch lacks this column.
  const uint8_t *valid;  // Bits, or null if no element is null.
  dtype type;
  uint8_t *bits;  // Room for `valid`.
} column;

// Some consecutive rows of the input.
typedef struct br_batch br_batch;
typedef struct br_operation br_operation;

struct br_batch {
  size_t capacity;
  column columns[ROLE_SORTED];
  void *buffers[ROLE_SORTED];  // Room for each column, once it has been needed.
  double *weights;             // Room for the column of weights, converted.
  // Bits that filter_rows works in.
  uint8_t *unmasked;
  uint8_t *kept;
  uint8_t *spare_bits;
};

// What weights do, other than add up. The rules and the bounds bring their code by pointer, so that
// a bundle whose operations have none can leave it out.
typedef struct weight_rule weight_rule;
// They say how much of each value there is. None may be negative, a row of weight 0 is absent, and
// a row whose value is NaN is not kept.
extern const weight_rule WEIGHTS_REPEAT;
// They are checked like those, but do no more than make the rows of weight 0 absent.
extern const weight_rule WEIGHTS_MASK;

// The start of every reduction and map.
struct br_operation {
  br_arena *arena;
  dtype type;  // Of the values.
  missing missing_rule;
  // Null if there are no bounds.
  void (*bits_within)(uint8_t *bits, const void *values, size_t count, dtype type, interval keys);
  interval bounds;  // Rows whose values' keys are outside are absent, as masked ones are.
  const weight_rule *weights_do;
  bool is_sample;  // Its rows have other numbers, so errors wait for the pass that follows it.
};

// A batch, as an operation sees it. An operation may overwrite the columns.
typedef struct {
  void *values;
  void *second;
  double *weights;
  uint32_t *groups;
  size_t count;
  size_t given;  // The count before compacting.
  uint64_t first_row;
  // Bits for the rows as they were given, or null for all of them.
  const uint8_t *unmasked;  // Not absent.
  const uint8_t *kept;      // Not absent, and with no null and no missing weight. NaN stays.
  size_t nulls;             // Rows that are unmasked but not kept.
} rows;

// Makes rows with other values absent. It comes before the first batch.
void keep_within(br_operation *operation, bound lo, bool holds_lo, bound hi, bool holds_hi);
void keep_keys_within(br_operation *operation, interval bounds);

// Applies the mask, the bounds and the rule for missing values, and fails at the first bad row.
rows filter_rows(const br_operation *operation, br_batch *batch, size_t count, uint64_t first_row);
// Moves the kept rows to the front, so that kernels never see the others.
void compact_rows(rows *filtered, const br_batch *batch);
// Where in the whole input a compacted row came from.
double row_number(const rows *compacted, size_t index);
// Fails at the first null of a column.
void refuse_nulls(const column *of, role as, size_t count, uint64_t first_row);

size_t count_nans(const void *values, size_t count, dtype type);

#endif
