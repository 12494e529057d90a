#include "core/tallies.h"

// Four counters a slot pay while they fit in cache, and the rows outweigh clearing and adding them.
enum { MAX_SLOTS_FOR_WAYS = 8192, ROWS_PER_SLOT_FOR_WAYS = 32 };

tallies new_tallies(br_arena *arena, size_t slot_count, bool weighted, double expected_rows) {
  const bool spreads = !weighted && slot_count <= MAX_SLOTS_FOR_WAYS &&
                       (double)(slot_count * ROWS_PER_SLOT_FOR_WAYS) <= expected_rows;
  // Odd multiples of a cache line keep a slot's counters out of each other's cache set.
  const size_t way_stride = spreads ? ((slot_count + 7) & ~(size_t)7) | 8 : 0;
  return (tallies){.counts = NEW_ZEROED(arena, uint64_t, spreads ? WAYS * way_stride : slot_count),
                   .slot_count = slot_count,
                   .way_stride = way_stride,
                   .weighted = weighted};
}

void add_slots(const tallies *self, const uint32_t *slots, const double *weights, size_t count) {
  if (self->weighted) {
    tally_weights(self->sums, slots, weights, count);
  } else {
    tally(self->counts, self->way_stride, slots, count);
  }
}

void gather_tallies(const tallies *self) {
  const size_t stride = self->way_stride;
  if (stride == 0) return;
  for (size_t way = 1; way < WAYS; way++)
    add_counts(self->counts, self->counts + way * stride, stride);
  memset(self->counts + stride, 0, (WAYS - 1) * stride * sizeof *self->counts);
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
