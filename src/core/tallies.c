#include "core/tallies.h"

// Four counters a slot pay while they fit in cache, and the rows outweigh clearing and adding them.
enum { MAX_SLOTS_TO_SPREAD = 8192, ROWS_PER_SLOT_TO_SPREAD = 32 };

tallies new_tallies(br_arena *arena, size_t slot_count, bool weighted, double expected_rows) {
  const bool spreads = !weighted && slot_count <= MAX_SLOTS_TO_SPREAD &&
                       (double)(slot_count * ROWS_PER_SLOT_TO_SPREAD) <= expected_rows;
  // Odd multiples of a cache line keep a slot's counters out of each other's cache set.
  const size_t sub_stride = spreads ? ((slot_count + 7) & ~(size_t)7) | 8 : 0;
  return (tallies){
      .counts = NEW_ZEROED(arena, uint64_t, spreads ? SUB_HISTOGRAMS * sub_stride : slot_count),
      .slot_count = slot_count,
      .sub_stride = sub_stride,
      .weighted = weighted};
}

void add_slots(const tallies *self, const uint32_t *slots, const double *weights, size_t count) {
  if (self->weighted) {
    tally_weights(self->sums, slots, weights, count);
  } else {
    tally(self->counts, self->sub_stride, slots, count);
  }
}

void gather_tallies(const tallies *self) {
  const size_t stride = self->sub_stride;
  if (stride == 0) return;
  for (size_t sub = 1; sub < SUB_HISTOGRAMS; sub++)
    add_counts(self->counts, self->counts + sub * stride, stride);
  memset(self->counts + stride, 0, (SUB_HISTOGRAMS - 1) * stride * sizeof *self->counts);
}

double *tallies_as_doubles(const tallies *self) {
  gather_tallies(self);
  if (!self->weighted) convert_counts(self->counts, self->slot_count, DTYPE_FLOAT64);
  return self->sums;
}

void put_tallies(writer *to, const tallies *self, size_t slot_count) {
  gather_tallies(self);
  if (self->weighted) {
    put_bytes(to, self->sums, slot_count * sizeof *self->sums);
  } else {
    put_counts(to, self->counts, slot_count);
  }
}

void take_tallies(reader *from, const tallies *self, size_t slot_count, uint64_t row_count) {
  if (!self->weighted) {
    expect(take_counts(from, self->counts, slot_count, row_count) == row_count);
    return;
  }
  const char *sums = take_bytes(from, slot_count, sizeof(double));
  for (size_t slot = 0; slot < slot_count; slot++) {
    double sum;
    memcpy(&sum, sums + slot * sizeof sum, sizeof sum);
    self->sums[slot] += sum;
  }
}
