#include "select/weight_histogram.h"

enum {
  // A counter could overflow after four times as many.
  MAX_UNCARRIED = 1 << 30,
  FEW_SLOT_BITS = 4,
  FEW_SLOTS = 1 << FEW_SLOT_BITS,
  EXPONENTS = 2048,
};

weight_histogram *new_weight_histogram(br_arena *arena, size_t slot_count) {
  weight_histogram *self = NEW_ZEROED(arena, weight_histogram, 1);
  self->arena = arena;
  self->slot_count = slot_count;
  return self;
}

__attribute__((noinline)) static uint64_t *open_place(weight_histogram *self, size_t place) {
  return self->counters[place] = NEW_ZEROED(self->arena, uint64_t, self->slot_count);
}

INLINE uint64_t *counters_at(weight_histogram *self, size_t place) {
  return self->counters[place] ? self->counters[place] : open_place(self, place);
}

// A counter that is not 0 stays so, which shows that there were fractions even if their sum is
// whole.
static void carry(weight_histogram *self) {
  for (size_t place = 0; place + 1 < PLACES; place++) {
    uint64_t *counters = self->counters[place];
    for (size_t slot = 0; counters && slot < self->slot_count; slot++) {
      if (counters[slot] <= (uint64_t)1 << DIGIT_BITS) continue;
      const uint64_t carried = (counters[slot] - 1) >> DIGIT_BITS;
      counters[slot] -= carried << DIGIT_BITS;
      counters_at(self, place + 1)[slot] += carried;
    }
  }
  self->uncarried = 0;
}

INLINE void add_decoded(weight_histogram *self, size_t slot, decoded added) {
  const size_t place = added.bit / DIGIT_BITS;
  const size_t shift = added.bit % DIGIT_BITS;
  const uint64_t high = added.mantissa >> (DIGIT_BITS - shift);
  counters_at(self, place)[slot] += (digit)(added.mantissa << shift);
  counters_at(self, place + 1)[slot] += (digit)high;
  counters_at(self, place + 2)[slot] += high >> DIGIT_BITS;
}

static void note_added(weight_histogram *self, size_t count) {
  self->uncarried += count;
  if (self->uncarried > MAX_UNCARRIED) carry(self);
}

void add_weights(weight_histogram *self, const uint32_t *slots, const double *weights,
                 size_t count) {
  for (size_t i = 0; i < count; i++) add_decoded(self, slots[i], decode(weights[i]));
  note_added(self, count);
}

// Adds up the mantissas of each exponent and slot, for a multiple of four weights. Returns which
// exponents occurred.
static interval sum_by_exponent(weight_histogram *self, const uint32_t *slots,
                                const double *weights, size_t count) {
  uint64_t mantissas[MAX_MANTISSAS];
  uint32_t by_exponent[MAX_MANTISSAS];
  v128_t fractions = wasm_i64x2_splat(0);
  v128_t lowest = wasm_i32x4_splat(INT32_MAX);
  v128_t highest = wasm_i32x4_splat(0);
  for (size_t i = 0; i < count; i += 4) {
    v128_t exponents[2];
    UNROLL for (size_t j = 0; j < 2; j++) {
      const v128_t two = wasm_v128_load(weights + i + 2 * j);
      exponents[j] =
          wasm_u16x8_sub_sat(two & wasm_f64x2_splat(INFINITY), wasm_f64x2_splat(0x1p-1022));
      wasm_v128_store(mantissas + i + 2 * j, wasm_i64x2_sub(two, exponents[j]));
      fractions |= two ^ wasm_f64x2_floor(two);
    }
    const v128_t four = wasm_u32x4_shr(wasm_i32x4_shuffle(exponents[0], exponents[1], 1, 3, 5, 7),
                                       FRACTION_BITS - 32 - FEW_SLOT_BITS);
    lowest = wasm_i32x4_min(lowest, four);
    highest = wasm_i32x4_max(highest, four);
    wasm_v128_store(by_exponent + i, four | wasm_v128_load(slots + i));
  }
  tally_counts(self->by_exponent, by_exponent, mantissas, count);
  self->saw_fractions |= wasm_v128_any_true(fractions);
  int32_t lanes[8];
  wasm_v128_store(lanes, lowest);
  wasm_v128_store(lanes + 4, highest);
  interval found = NO_KEYS;
  for (size_t i = 0; i < 4; i++) found = hull(found, (interval){lanes[i], lanes[4 + i]});
  return found;
}

void add_weights_to_few_slots(weight_histogram *self, const uint32_t *slots, size_t limit,
                              const double *weights, size_t count) {
  const size_t whole_vectors = limit <= FEW_SLOTS ? count - count % 4 : 0;
  add_weights(self, slots + whole_vectors, weights + whole_vectors, count - whole_vectors);
  if (whole_vectors == 0) return;
  if (!self->by_exponent)
    self->by_exponent = NEW_ZEROED(self->arena, uint64_t, EXPONENTS * FEW_SLOTS);
  const interval used = sum_by_exponent(self, slots, weights, whole_vectors);
  for (size_t first = (size_t)used.lo; first <= (size_t)used.hi; first += FEW_SLOTS) {
    for (size_t slot = 0; slot < limit; slot++) {
      uint64_t *mantissa_sum = self->by_exponent + first + slot;
      if (*mantissa_sum > 0)
        add_decoded(self, slot, (decoded){*mantissa_sum, first / FEW_SLOTS + LOWEST_BIT});
      *mantissa_sum = 0;
    }
  }
  note_added(self, whole_vectors);
}

digit_span span_of_histogram(const weight_histogram *self) {
  digit_span found = WHOLE_SPAN;
  for (size_t place = 0; place < PLACES; place++) {
    if (self->counters[place]) found = span_with(found, place);
  }
  return found;
}

bool add_slot(digit *sum, digit_span of, const weight_histogram *self, size_t slot) {
  bool has_fraction = self->saw_fractions;
  for (size_t place = of.lowest; place < min_size(PLACES, of.lowest + of.width); place++) {
    const uint64_t counted = self->counters[place] ? self->counters[place][slot] : 0;
    has_fraction |= counted > 0 && place < UNITS_PLACE;
    add_at_place(sum, of, place, counted);
  }
  return has_fraction;
}

// Carried first, so that billions of partials can be merged.
void put_weight_histogram(writer *partial, weight_histogram *self) {
  carry(self);
  put_number(partial, self->saw_fractions);
  for (size_t place = 0; place < PLACES; place++) {
    put_number(partial, self->counters[place] != NULL);
    if (self->counters[place]) put_counts(partial, self->counters[place], self->slot_count);
  }
}

void take_weight_histogram(reader *partial, weight_histogram *self) {
  self->saw_fractions |= take_number(partial, 1);
  for (size_t place = 0; place < PLACES; place++) {
    if (!take_number(partial, 1)) continue;
    take_counts(partial, counters_at(self, place), self->slot_count, UINT64_MAX);
  }
}
