#include "core/census.h"

INLINE size_t counters(size_t size) { return size == 1 ? 256 : 65536; }

// A few words more, or equal values in two tables would share a cache set.
INLINE size_t table_words(size_t size) { return counters(size) + 16; }

INLINE size_t bits_at(const void *values, size_t i, size_t size) {
  return size == 1 ? ((const uint8_t *)values)[i] : ((const uint16_t *)values)[i];
}

enum { GROUP = 12 };  // A multiple of every number of ways.

// Takes `turn` tables in turn. Two ways are four, with each table twice.
INLINE void add_as(uint32_t *const *way, size_t turn, const char *values, size_t count,
                   size_t size) {
  uint32_t *const table[4] = {way[0], way[1], way[2], way[3]};
  for (const char *end = values + count * size; values < end; values += GROUP * size) {
    UNROLL for (size_t j = 0; j < GROUP; j++) table[j % turn][bits_at(values, j, size)]++;
  }
}

static void add_from_way(uint32_t *tables, size_t ways, size_t first, const void *values,
                         size_t count, size_t size) {
  uint32_t *way[4];
  for (size_t i = 0; i < 4; i++) way[i] = tables + (first + i) % ways * table_words(size);
  const size_t grouped = count - count % GROUP;
  UNROLL for (size_t each = 1; each <= 2; each++) {
    if (size != each) continue;
    if (ways == 3) {
      add_as(way, 3, values, grouped, each);
    } else {
      add_as(way, 4, values, grouped, each);
    }
  }
  for (size_t i = grouped; i < count; i++) way[i % ways][bits_at(values, i, size)]++;
}

struct census {
  br_arena *arena;
  dtype type;
  size_t channels;
  // Several tables keep equal neighbours from waiting for each other.
  size_t ways;
  uint32_t *tables;
  uint32_t pending;    // Rows in the tables.
  uint64_t *overflow;  // Where the tables go before they could wrap around; null until then.
};

census *new_census(br_arena *arena, dtype type, size_t channels) {
  census *self = NEW_ARRAY(arena, census, 1);
  // Four 16-bit tables would not fit in L2.
  const size_t ways = channels > 1 ? channels : 4 / element_size(type);
  uint32_t *tables = NEW_ZEROED(arena, uint32_t, ways * table_words(element_size(type)));
  *self = (census){arena, type, channels, ways, tables, 0, NULL};
  return self;
}

// Moves a channel's counters [start, start + count) out of its tables. Those go by the values'
// bits, so a signed type's halves change places.
static void drain_tables(const census *self, size_t channel, size_t start, size_t count,
                         uint64_t *counts) {
  const size_t sign = (size_t)-lowest_narrow(self->type);
  const v128_t zero = wasm_u32x4_splat(0);
  for (size_t way = channel; way < self->ways; way += self->channels) {
    uint32_t *table = self->tables + way * table_words(element_size(self->type));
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

static void drain_range(const census *self, size_t channel, size_t start, size_t count,
                        uint64_t *counts) {
  drain_tables(self, channel, start, count, counts);
  if (!self->overflow) return;
  uint64_t *earlier = self->overflow + channel * census_size(self->type) + start;
  add_counts(counts, earlier, count);
  memset(earlier, 0, count * sizeof *earlier);
}

void add_to_census(census *self, const void *values, size_t count, uint64_t first_row) {
  const size_t size = census_size(self->type);
  if (count > UINT32_MAX - self->pending) {
    if (!self->overflow) self->overflow = NEW_ZEROED(self->arena, uint64_t, self->channels * size);
    for (size_t channel = 0; channel < self->channels; channel++) {
      drain_tables(self, channel, 0, size, self->overflow + channel * size);
    }
    self->pending = 0;
  }
  self->pending += (uint32_t)count;
  // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there is always a channel.
  add_from_way(self->tables, self->ways, first_row % self->channels, values, count,
               element_size(self->type));
}

void drain_census(census *self, size_t channel, uint64_t *counts) {
  drain_range(self, channel, 0, census_size(self->type), counts);
}

void visit_census(census *self, census_visitor *take, void *context) {
  enum { STEP = 256 };
  const int32_t lowest = lowest_narrow(self->type);
  for (size_t start = 0; start < census_size(self->type); start += STEP) {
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
