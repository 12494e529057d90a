// Counts raw values in sub-histograms of 32-bit counters.
#include "core/count_table.h"
#include "core/pair_table.h"

INLINE size_t counters(size_t size) { return size == 1 ? 256 : 65536; }

// A few words more, or equal values in two tables would share a cache set.
INLINE size_t table_words(size_t size) { return counters(size) + 16; }

INLINE size_t bits_at(const void *values, size_t i, size_t size) {
  return size == 1 ? ((const uint8_t *)values)[i] : ((const uint16_t *)values)[i];
}

enum { GROUP = 12 };  // A multiple of every number of sub-histograms.

// Takes `turn` tables in turn. Two are taken as four, with each table twice.
INLINE void add_as(uint32_t *const *sub, size_t turn, const char *values, size_t count,
                   size_t size) {
  uint32_t *const table[4] = {sub[0], sub[1], sub[2], sub[3]};
  for (const char *end = values + count * size; values < end; values += GROUP * size) {
    UNROLL for (size_t j = 0; j < GROUP; j++) table[j % turn][bits_at(values, j, size)]++;
  }
}

static void add_in_turn(uint32_t *tables, size_t sub_count, size_t first, const void *values,
                        size_t count, size_t size) {
  uint32_t *sub[4];
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < 4; i++) sub[i] = tables + (first + i) % sub_count * table_words(size);
  const size_t grouped = count - count % GROUP;
  UNROLL for (size_t each = 1; each <= 2; each++) {
    if (size != each) continue;
    if (sub_count == 3) {
      add_as(sub, 3, values, grouped, each);
    } else {
      add_as(sub, 4, values, grouped, each);
    }
  }
  for (size_t i = grouped; i < count; i++) sub[i % sub_count][bits_at(values, i, size)]++;
}

struct count_table {
  br_arena *arena;
  dtype type;
  size_t channels;
  // Sub-histograms keep equal neighbours from waiting for each other.
  size_t sub_count;
  uint32_t *tables;
  pair_table pairs;    // For many bytes of one channel: each two are one 16-bit index.
  uint32_t pending;    // Rows in the tables.
  uint64_t *overflow;  // Where the tables go before they could wrap around; null until then.
};

count_table *new_count_table(br_arena *arena, dtype type, size_t channels, double expected_rows) {
  count_table *self = NEW_ARRAY(arena, count_table, 1);
  // Four 16-bit tables would not fit in L2.
  const size_t sub_count = channels > 1 ? channels : 4 / element_size(type);
  uint32_t *tables = NEW_ZEROED(arena, uint32_t, sub_count * table_words(element_size(type)));
  *self = (count_table){arena, type, channels, sub_count, tables, {0}, 0, NULL};
  if (element_size(type) == 1 && channels == 1)
    self->pairs = new_pair_table(arena, 256, expected_rows);
  return self;
}

// Moves a channel's counters [start, start + count) out of its tables. Those go by the values'
// bits, so a signed type's halves change places.
__attribute__((noinline)) static void drain_tables(const count_table *self, size_t channel,
                                                   size_t start, size_t count, uint64_t *counts) {
  const size_t sign = (size_t)-lowest_narrow(self->type);
  const v128_t zero = wasm_u32x4_splat(0);
  drain_pairs(self->pairs, self->tables);
  for (size_t sub = channel; sub < self->sub_count; sub += self->channels) {
    uint32_t *table = self->tables + sub * table_words(element_size(self->type));
    for (size_t i = 0; i < count; i += 4) {
      uint32_t *four = table + ((start + i) ^ sign);
      if (!wasm_v128_any_true(wasm_v128_load(four))) continue;
      UNROLL for (size_t j = 0; j < 4; j += 2) {
        const v128_t sums =
            wasm_i64x2_add(wasm_v128_load(counts + i + j), wasm_u64x2_load32x2(four + j));
        wasm_v128_store(counts + i + j, sums);
      }
      wasm_v128_store(four, zero);
    }
  }
}

__attribute__((noinline)) static void drain_range(const count_table *self, size_t channel,
                                                  size_t start, size_t count, uint64_t *counts) {
  drain_tables(self, channel, start, count, counts);
  if (!self->overflow) return;
  uint64_t *earlier = self->overflow + channel * count_table_size(self->type) + start;
  add_counts(counts, earlier, count);
  memset(earlier, 0, count * sizeof *earlier);
}

void add_to_count_table(count_table *self, const void *values, size_t count, uint64_t first_row) {
  const size_t size = count_table_size(self->type);
  if (count > UINT32_MAX - self->pending) {
    if (!self->overflow) self->overflow = NEW_ZEROED(self->arena, uint64_t, self->channels * size);
    for (size_t channel = 0; channel < self->channels; channel++) {
      drain_tables(self, channel, 0, size, self->overflow + channel * size);
    }
    self->pending = 0;
  }
  self->pending += (uint32_t)count;
  if (self->pairs.cells && !mostly_repeats(values)) {
    add_in_turn(self->pairs.cells, 1, 0, values, count / 2, 2);
    if (count % 2) self->tables[bits_at(values, count - 1, 1)]++;
    return;
  }
  // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there is always a channel.
  add_in_turn(self->tables, self->sub_count, first_row % self->channels, values, count,
              element_size(self->type));
}

void drain_count_table(count_table *self, size_t channel, uint64_t *counts) {
  drain_range(self, channel, 0, count_table_size(self->type), counts);
}

void visit_count_table(count_table *self, count_table_visitor *take, void *context) {
  enum { STEP = 256 };
  const int32_t lowest = lowest_narrow(self->type);
  for (size_t start = 0; start < count_table_size(self->type); start += STEP) {
    uint64_t counts[STEP] = {0};
    drain_range(self, 0, start, STEP, counts);
    union {
      uint8_t bytes[STEP];
      uint16_t halves[STEP + PADDING];
    } values = {0};
    size_t found = 0;
    for (size_t i = 0; i < STEP; i++) {
      const int32_t value = lowest + (int32_t)(start + i);
      if (element_size(self->type) == 1) {
        values.bytes[found] = (uint8_t)value;
      } else {
        values.halves[found] = (uint16_t)value;
      }
      counts[found] = counts[i];
      found += counts[found] != 0;
    }
    if (found > 0) take(context, &values, counts, found);
  }
}
