// A weight histogram has the exact sum of the weights in each of some slots. It adds up each
// place's digits on their own, in 64-bit counters, so that adding a weight takes no carry and no
// branch. Ordinary weights have digits in three or four places, and only those get counters.
#ifndef WEIGHT_HISTOGRAM_H
#define WEIGHT_HISTOGRAM_H

#include "core/message.h"
#include "select/exact_sum.h"

typedef struct {
  br_arena *arena;
  size_t slot_count;
  size_t uncarried;  // Weights that were added since the last carry.
  uint64_t *counters[PLACES];
  bool saw_fractions;  // Their sum may not show it.
} weight_histogram;

weight_histogram *new_weight_histogram(br_arena *arena, size_t slot_count);
// Weights are positive and finite. Their slots count from `first_slot`.
void add_weights(weight_histogram *self, size_t first_slot, const uint32_t *slots,
                 const double *weights, size_t count);

enum { MAX_WEIGHT_BLOCK = 2048, WEIGHT_BLOCK_WORDS = MAX_WEIGHT_BLOCK / 64 + 1 };

// Weights that are shared out among the first few slots, one slot after another.
typedef struct {
  weight_histogram *sums;
  const double *weights;
  size_t count;
  double scale;  // A power of two at which doubles can add them up exactly, or 0 if there is none.
  uint32_t next_slot;
  uint64_t left[WEIGHT_BLOCK_WORDS];  // A bit for each weight that no slot has taken yet.
} weight_block;

void open_weight_block(weight_block *self, weight_histogram *sums, const double *weights,
                       size_t count);
// Gives the next slot the `marked` weights that are left and have their bit set (null: all).
void add_to_next_slot(weight_block *self, const uint64_t *bits, size_t marked);

digit_span span_of_histogram(const weight_histogram *self);
// Adds a slot's weight to `sum`. Returns whether any of its weights had a fraction.
bool add_slot(digit *sum, digit_span of, const weight_histogram *self, size_t slot);

void put_weight_histogram(writer *partial, weight_histogram *self);
void take_weight_histogram(reader *partial, weight_histogram *self);

#endif
