#include "select/exact_sum.h"

// With an odd mantissa, so that a whole weight has no digit below the units.
static decoded decode_shortest(double weight) {
  const decoded full = decode(weight);
  const int zeros = __builtin_ctzll(full.mantissa | (uint64_t)1 << FRACTION_BITS);
  return (decoded){full.mantissa >> zeros, full.bit + (size_t)zeros};
}

digit_span span_with(digit_span so_far, size_t place) {
  const size_t lowest = min_size(so_far.lowest, place);
  return (digit_span){lowest, max_size(so_far.lowest + so_far.width, place + 3) - lowest};
}

digit_span span_of_weights(const double *weights, size_t count) {
  size_t lowest_bit = UNITS_BIT;
  double heaviest = 1;
  for (size_t i = 0; i < count; i++) {
    lowest_bit = min_size(lowest_bit, decode_shortest(weights[i]).bit);
    heaviest = weights[i] > heaviest ? weights[i] : heaviest;
  }
  return span_with(span_with(WHOLE_SPAN, lowest_bit / DIGIT_BITS),
                   (decode(heaviest).bit + FRACTION_BITS) / DIGIT_BITS);
}

void add_at_place(digit *sum, digit_span of, size_t place, uint64_t addend) {
  for (size_t i = place - of.lowest; addend > 0 && i < of.width; i++) {
    const uint64_t column = (uint64_t)sum[i] + (digit)addend;
    sum[i] = (digit)column;
    addend = (addend >> DIGIT_BITS) + (column >> DIGIT_BITS);
  }
}

void add_to_sum(digit *sum, digit_span of, const double *weights, size_t count) {
  // Each place's digits are added up on their own, so that the loop has no carry.
  uint64_t columns[MAX_PLACES] = {0};
  for (size_t i = 0; i < count; i++) {
    const decoded added = decode_shortest(weights[i]);
    // A forged partial may bring any bits as a weight.
    uint64_t *column = columns + min_size(added.bit / DIGIT_BITS, MAX_PLACES - 3);
    const size_t shift = added.bit % DIGIT_BITS;
    const uint64_t high = added.mantissa >> (DIGIT_BITS - shift);
    column[0] += (digit)(added.mantissa << shift);
    column[1] += (digit)high;
    column[2] += high >> DIGIT_BITS;
  }
  for (size_t place = of.lowest; place < of.lowest + of.width; place++) {
    add_at_place(sum, of, place, columns[place]);
  }
}

bool exceeds(const digit *a, const digit *b, digit_span of) {
  size_t i = of.width - 1;
  while (i > 0 && a[i] == b[i]) i--;
  return a[i] > b[i];
}

uint64_t whole_part(const digit *sum, digit_span of) {
  const size_t units = UNITS_PLACE - of.lowest;
  for (size_t i = units + 2; i < of.width; i++) {
    if (sum[i] > 0) return UINT64_MAX;
  }
  return (uint64_t)sum[units + 1] << DIGIT_BITS | sum[units];
}

void sum_below_share(digit *out, const digit *total, digit_span of, double q) {
  // Shares round to q from halfway between it and the double before, which is factor / 2^shift.
  // That double is closer if q is a power of two.
  const decoded share = decode(fabs(q));
  const bool closer = share.mantissa == (uint64_t)1 << FRACTION_BITS && q > 0x1p-1022;
  const uint64_t factor = q > 0 ? 4 * share.mantissa - (closer ? 1 : 2) : 0;
  const size_t shift = UNITS_BIT + 2 - share.bit;

  digit product[MAX_PLACES + UNITS_PLACE + 2];
  const digit_span wide = {0, of.width + shift / DIGIT_BITS + 1};
  memset(product, 0, wide.width * sizeof(digit));
  for (size_t i = 0; i < of.width; i++) {
    add_at_place(product, wide, i, total[i] * (factor & UINT32_MAX));
    add_at_place(product, wide, i + 1, total[i] * (factor >> DIGIT_BITS));
  }
  // A share that is just halfway rounds to the even one.
  bool borrows = factor > 0 && share.mantissa % 2 == 0;
  for (size_t i = 0; borrows && i < wide.width; i++) borrows = product[i]-- == 0;

  const digit *kept = product + shift / DIGIT_BITS;
  for (size_t i = 0; i < of.width; i++) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): digits are unsigned.
    out[i] = (digit)(((uint64_t)kept[i + 1] << DIGIT_BITS | kept[i]) >> shift % DIGIT_BITS);
  }
}
