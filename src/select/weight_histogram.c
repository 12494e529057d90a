#include "select/weight_histogram.h"

enum {
  // A counter could overflow after four times as many.
  MAX_UNCARRIED = 1 << 30,
  // A whole part of this many bits can be added up MAX_WEIGHT_BLOCK times in a double.
  WHOLE_BITS = 42,
  // The fractions' sum fits a double too, if the weights' exponents differ by no more than this.
  MAX_SPREAD = 31,
  // With under one weight in so many marked, it is quicker to pick those out.
  SPARSE = 16,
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

void add_weights(weight_histogram *self, size_t first_slot, const uint32_t *slots,
                 const double *weights, size_t count) {
  for (size_t i = 0; i < count; i++) add_decoded(self, first_slot + slots[i], decode(weights[i]));
  note_added(self, count);
}

void open_weight_block(weight_block *self, weight_histogram *sums, const double *weights,
                       size_t count) {
  *self = (weight_block){.sums = sums, .weights = weights, .count = count};
  memset(self->left, UINT8_MAX, count / 64 * sizeof *self->left);
  self->left[count / 64] = ~(UINT64_MAX << count % 64);
  if (count < 4) return;
  v128_t fractions = wasm_i64x2_splat(0);
  v128_t least = wasm_f64x2_splat(weights[0]);
  v128_t most = least;
  for (size_t i = 0; i < count; i += 4) {
    // The last four may overlap earlier ones.
    const double *four = weights + min_size(i, count - 4);
    const v128_t a = wasm_v128_load(four);
    const v128_t b = wasm_v128_load(four + 2);
    fractions |= (a ^ wasm_f64x2_floor(a)) | (b ^ wasm_f64x2_floor(b));
    // Only the high halves matter, which hold the exponents.
    least = wasm_i32x4_min(least, wasm_i32x4_min(a, b));
    most = wasm_i32x4_max(most, wasm_i32x4_max(a, b));
  }
  sums->saw_fractions |= wasm_v128_any_true(fractions);
  const size_t lowest =
      min_size(wasm_u32x4_extract_lane(least, 1), wasm_u32x4_extract_lane(least, 3)) >> 20;
  const size_t highest =
      max_size(wasm_u32x4_extract_lane(most, 1), wasm_u32x4_extract_lane(most, 3)) >> 20;
  // Far from 1, the scale or a sum might not be a double.
  const bool splits =
      highest - lowest <= MAX_SPREAD && highest > 1023 - 900 && highest < 1023 + 900;
  const uint64_t scale_bits = (uint64_t)(2 * 1023 + WHOLE_BITS - 1 - highest) << FRACTION_BITS;
  if (splits) memcpy(&self->scale, &scale_bits, sizeof scale_bits);
}

// An error-free transformation: a scaled weight is split into its whole part and its fraction, and
// neither sum is ever rounded.
static void add_split(const weight_block *block, size_t slot, const uint8_t *bits) {
  static const int64_t masks[4][2]
      __attribute__((aligned(16))) = {{0, 0}, {-1, 0}, {0, -1}, {-1, -1}};
  const v128_t scale = wasm_f64x2_splat(block->scale);
  v128_t sums[2][2] = {0};
  for (const double *at = block->weights, *end = at + block->count; at < end; at += 8, bits++) {
    UNROLL for (size_t j = 0; j < 4; j++) {
      const v128_t marked = wasm_v128_load(at + 2 * j) & wasm_v128_load(masks[*bits >> 2 * j & 3]);
      const v128_t scaled = wasm_f64x2_mul(marked, scale);
      const v128_t whole = wasm_f64x2_floor(scaled);
      sums[0][j % 2] = wasm_f64x2_add(sums[0][j % 2], whole);
      sums[1][j % 2] = wasm_f64x2_add(sums[1][j % 2], wasm_f64x2_sub(scaled, whole));
    }
  }
  UNROLL for (size_t i = 0; i < 2; i++) {
    const v128_t two = wasm_f64x2_add(sums[i][0], sums[i][1]);
    const double sum =
        (wasm_f64x2_extract_lane(two, 0) + wasm_f64x2_extract_lane(two, 1)) / block->scale;
    if (sum > 0) add_weights(block->sums, slot, &(uint32_t){0}, &sum, 1);
  }
}

void add_to_next_slot(weight_block *self, const uint64_t *bits, size_t marked) {
  const size_t slot = self->next_slot++;
  if (marked == 0) return;
  uint64_t own[WEIGHT_BLOCK_WORDS];
  for (size_t i = 0; i <= self->count / 64; i++) {
    own[i] = self->left[i] & (bits ? bits[i] : UINT64_MAX);
    self->left[i] ^= own[i];
  }
  if (self->scale > 0 && marked > self->count / SPARSE) {
    add_split(self, slot, (const uint8_t *)own);
    return;
  }
  double taken[MAX_WEIGHT_BLOCK + 16];
  take_chosen(taken, self->weights, own, self->count, marked, sizeof(double));
  for (size_t i = 0; i < marked; i++) add_decoded(self->sums, slot, decode(taken[i]));
  note_added(self->sums, marked);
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
