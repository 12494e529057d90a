// A counter for every value of an 8- or 16-bit type, in the integers' order. Bins and ranks are
// then worked out for each counter instead of for each element.
#include "lanes.h"

INLINE size_t counters(size_t size) { return size == 1 ? 256 : 65536; }

// A few words more, or equal values in two tables would share a cache set.
INLINE size_t table_words(size_t size) { return counters(size) + 16; }

INLINE int32_t value_at(const void *values, size_t i, storage type) {
  if (type == STORAGE_INT8) return ((const int8_t *)values)[i];
  if (type == STORAGE_UINT8) return ((const uint8_t *)values)[i];
  return type == STORAGE_INT16 ? ((const int16_t *)values)[i] : ((const uint16_t *)values)[i];
}

INLINE void add_as(uint32_t *tables, size_t ways, const void *values, size_t count, storage type) {
  enum { GROUP = 12 };  // A multiple of every number of ways.
  const size_t words = table_words(element_size(type));
  uint32_t *zero = tables - lowest_narrow(type);
  size_t i = 0;
  for (; i + GROUP <= count; i += GROUP) {
    const void *group = element_at(values, i, type);
    UNROLL for (size_t j = 0; j < GROUP; j++)(zero + j % ways * words)[value_at(group, j, type)]++;
  }
#pragma clang loop unroll(disable)
  for (; i < count; i++) (zero + i % ways * words)[value_at(values, i, type)]++;
}

void census_add(uint32_t *tables, size_t ways, const void *values, size_t count, storage type) {
  if (type == STORAGE_BOOL) type = STORAGE_UINT8;
  if (is_floating(type)) type = STORAGE_UINT16;
  UNROLL for (storage each = STORAGE_INT8; each <= STORAGE_UINT16; each++) {
    UNROLL for (size_t way_count = 2; way_count <= 4; way_count++) {
      if (type == each && ways == way_count) add_as(tables, way_count, values, count, each);
    }
  }
}

size_t census_bytes(storage type) { return table_words(element_size(type)) * sizeof(uint32_t); }

void census_total(uint64_t *counts, const uint32_t *tables, size_t ways, storage type) {
  const size_t size = element_size(type);
  for (size_t i = 0; i < counters(size); i += 4) {
    v128_t sum = wasm_v128_load(tables + i);
#pragma clang loop unroll(disable)
    for (size_t way = 1; way < ways; way++) {
      sum = wasm_i32x4_add(sum, wasm_v128_load(tables + way * table_words(size) + i));
    }
    wasm_v128_store(counts + i, wasm_u64x2_extend_low_u32x4(sum));
    wasm_v128_store(counts + i + 2, wasm_u64x2_extend_high_u32x4(sum));
  }
}

void census_values(void *values, storage type) {
  if (element_size(type) == 1) {
    for (int32_t i = 0; i < 256; i++) ((uint8_t *)values)[i] = (uint8_t)(lowest_narrow(type) + i);
  } else {
    for (int32_t i = 0; i < 65536; i++)
      ((uint16_t *)values)[i] = (uint16_t)(lowest_narrow(type) + i);
  }
}
