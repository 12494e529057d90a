// A ledger has the exact sum of the weights in each of some slots. It adds up each place's digits
// on their own, in 64-bit counters, so that adding a weight takes no carry and no branch. Ordinary
// weights have digits in three or four places, and only those get counters.
#ifndef LEDGER_H
#define LEDGER_H

#include "core/message.h"
#include "select/amounts.h"

// So many mantissas of 53 bits fit a 64-bit sum.
enum { MAX_PILED = 2048 };

typedef struct {
  br_arena *arena;
  size_t slot_count;
  size_t uncarried;  // Weights that were added since the last carry.
  uint64_t *counters[PLACES];
  uint64_t *piles;
  bool piled_fractions;  // Their sum may not show it.
} ledger;

ledger *new_ledger(br_arena *arena, size_t slot_count);
// Weights are positive and finite.
void add_to_ledger(ledger *self, const uint32_t *slots, const double *weights, size_t count);
// The same for up to MAX_PILED weights of one group, in slots below `limit`. If those are few, it
// is quicker: weights of one exponent are first added up as integers, in a pile for each slot.
void add_to_few_slots(ledger *self, const uint32_t *slots, size_t limit, const double *weights,
                      size_t count);
scale scale_of_ledger(const ledger *self);
// Adds a slot's sum to an amount. Returns whether any of its weights had a fraction.
bool add_slot(digit *sum, scale of, const ledger *self, size_t slot);

void put_ledger(writer *partial, ledger *self);
void take_ledger(reader *partial, ledger *self);

#endif
