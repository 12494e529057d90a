// A weight histogram has the exact sum of the weights in each of some slots. It adds up each
// place's digits on their own, in 64-bit counters, so that adding a weight takes no carry and no
// branch. Ordinary weights have digits in three or four places, and only those get counters.
#ifndef WEIGHT_HISTOGRAM_H
#define WEIGHT_HISTOGRAM_H

#include "core/message.h"
#include "select/exact_sum.h"

// So many mantissas of 53 bits fit a 64-bit sum.
enum { MAX_MANTISSAS = 2048 };

typedef struct {
  br_arena *arena;
  size_t slot_count;
  size_t uncarried;  // Weights that were added since the last carry.
  uint64_t *counters[PLACES];
  uint64_t *by_exponent;
  bool saw_fractions;  // Their sum may not show it.
} weight_histogram;

weight_histogram *new_weight_histogram(br_arena *arena, size_t slot_count);
// Weights are positive and finite.
void add_weights(weight_histogram *self, const uint32_t *slots, const double *weights,
                 size_t count);
// The same for up to MAX_PILED weights of one group, in slots below `limit`. If those are few, it
// is quicker: weights of one exponent are first added up as integers, in a pile for each slot.
void add_weights_to_few_slots(weight_histogram *self, const uint32_t *slots, size_t limit,
                              const double *weights, size_t count);
digit_span span_of_histogram(const weight_histogram *self);
// Adds a slot's sum to an amount. Returns whether any of its weights had a fraction.
bool add_slot(digit *sum, digit_span of, const weight_histogram *self, size_t slot);

void put_weight_histogram(writer *partial, weight_histogram *self);
void take_weight_histogram(reader *partial, weight_histogram *self);

#endif
