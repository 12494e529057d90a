// Stable argsort and ranks: columns become normalised sort keys, which are sorted with their
// indices.
#include "sort/argsort.h"

#include "core/arena.h"

br_ordering *br_new_ordering(br_arena *arena, size_t count, size_t width, size_t column_count) {
  // A column with missing values takes two: a flag, and then its keys.
  br_ordering *self = br_alloc(arena, sizeof *self + 2.0 * column_count * sizeof(key_column));
  *self = (br_ordering){.arena = arena,
                        .count = count,
                        .width = width,
                        .in_order = true,
                        .index_bits = bit_length(count - !!count)};
  return self;
}

// Borrows the keys.
static void add_column(br_ordering *self, const void *keys, dtype type, bool descending) {
  if (self->count == 0) return;
  const min_max seen = BY_KEYS(type, scan_min_max, keys, self->count);
  if (seen.lo == seen.hi) return;
  // Whole numbers that are held as floats have many low bits to drop.
  const int dropped = __builtin_ctzll(seen.varying);
  self->bits += bit_length((uint64_t)seen.hi - (uint64_t)seen.lo) - dropped;
  self->columns[self->column_count++] = (key_column){
      keys, type, dropped, descending ? -1 : 0, descending ? ~seen.hi : seen.lo, self->bits};
  self->in_order =
      self->column_count == 1 && BY_KEYS(type, is_monotonic, keys, self->count, descending);
}

// Read as bfloat16, float16 keeps its order, and its keys differ in only 16 bits.
static dtype as_bfloat16(uint16_t *halves, size_t count) {
  for (size_t i = 0; i < count; i += 8) {
    const v128_t bits = wasm_v128_load(halves + i);
    const v128_t nan = wasm_i16x8_gt(bits & wasm_i16x8_splat(INT16_MAX), wasm_i16x8_splat(0x7c00));
    wasm_v128_store(halves + i, bits | nan);
  }
  return DTYPE_BFLOAT16;
}

void br_order_by(br_ordering *self, dtype type, void *values, const uint8_t *valid,
                 bool descending) {
  const size_t count = self->count;
  if (type == DTYPE_FLOAT16) type = as_bfloat16(values, count);
  void *keys = element_size(type) < 4 ? NEW_ARRAY(self->arena, int32_t, count) : values;
  const size_t nans = BY_KEYS(type, to_keys, keys, values, count, type);
  int32_t *missing = valid || nans > 0 ? NEW_ARRAY(self->arena, int32_t, count) : NULL;
  if (missing) {
    BY_KEYS(type, flag_missing, missing, keys, valid, count, is_floating(type));
    add_column(self, missing, DTYPE_INT32, false);
  }
  add_column(self, keys, type, descending);
  self->keys = keys;
  self->missing = missing;
}

void br_mask_ordering(br_ordering *self, dtype type, const void *mask, const uint8_t *valid) {
  uint8_t *kept = br_alloc(self->arena, (double)self->count / 8 + 1);
  truthy_bits(kept, mask, self->count, type);
  if (valid) and_bits(kept, 0, valid, 0, self->count);
  self->kept = kept;
}

uint32_t *write_order(br_ordering *self, uint32_t *order) {
  if (self->in_order && self->width == self->count && !self->kept) {
    if (!order) order = self->keys;
    for (size_t i = 0; i < self->count; i++) order[i] = i;
    return order;
  }
  packed_key *packed = sort_packed(self);
  if (!order) order = (uint32_t *)packed;
  const size_t count = self->count;
  const size_t width = self->width;
  const int index_bits = self->index_bits;
  for (size_t start = 0; start < count; start += width) {
    size_t i = start;
    for (; i + 4 <= start + width; i += 4) {
      const v128_t four = low_halves(wasm_v128_load(packed + i), wasm_v128_load(packed + i + 2));
      const v128_t indices = four & wasm_u32x4_splat(index_of(UINT32_MAX, index_bits));
      wasm_v128_store(order + i, wasm_i32x4_sub(indices, wasm_u32x4_splat(start)));
    }
#pragma clang loop vectorize(disable)
    for (; i < start + width; i++) order[i] = index_of(packed[i], index_bits) - start;
  }
  return order;
}

void order_rows(br_arena *arena, uint32_t *order, const void *keys, dtype type, size_t count,
                size_t width, bool descending) {
  void *mark = br_mark(arena);
  br_ordering *ordering = br_new_ordering(arena, count, width, 1);
  add_column(ordering, keys, type, descending);
  write_order(ordering, order);
  br_release(arena, mark);
}

void order_keys_32(br_arena *arena, uint32_t *order, const key *keys, size_t count) {
  order_rows(arena, order, keys, DTYPE_INT32, count, count, false);
}

void order_keys_64(br_arena *arena, uint32_t *order, const key *keys, size_t count) {
  order_rows(arena, order, keys, DTYPE_INT64, count, count, false);
}

const br_array *br_argsort(br_ordering *self) {
  self->result.data = write_order(self, NULL);
  self->result.length = self->count;
  return &self->result;
}

// Twice a rank is a whole number. A missing value gets 0. No branch asks whether two values are
// tied, as that is hard to predict: each run's first rank is passed forwards, and its last back.
static void rank_row(uint32_t *doubled, packed_key *packed, const br_ordering *self, ties rule) {
  const int index_bits = self->index_bits;
  size_t present = self->width;
  while (self->missing && present > 0 && self->missing[index_of(packed[present - 1], index_bits)]) {
    doubled[index_of(packed[--present], index_bits)] = 0;
  }
  packed_key before = CLOSES_RUN;
  for (uint32_t i = 0, first = 0; i < present; i++) {
    const packed_key one = packed[i];
    const uint32_t opens = !are_tied(before, one, index_bits) | (rule == TIES_ORDINAL);
    first += (rule == TIES_DENSE ? 1 : i + 1 - first) & -opens;
    packed[i] = (packed_key)first << 32 | index_of(one, index_bits);
    before = one;
  }
  const uint32_t of_last = rule == TIES_MAX ? 2 : rule == TIES_AVERAGE;
  for (uint32_t i = present, last = 0, later_first = 0; i > 0; i--) {
    const uint32_t first = (uint32_t)(packed[i - 1] >> 32);
    last = first == later_first ? last : i;
    doubled[(uint32_t)packed[i - 1]] = 2 * first + of_last * (last - first);
    later_first = first;
  }
}

const br_array *br_rank(br_ordering *self, ties rule) {
  packed_key *packed = sort_packed(self);
  const size_t count = self->count;
  // These writes land all over their array, which is half as large as the result and is free now.
  uint32_t *doubled = self->keys;
  for (size_t start = 0; start < count; start += self->width) {
    rank_row(doubled, packed + start, self, rule);
  }
  for (size_t i = 0; i < count; i += 2) {
    const v128_t two = wasm_f64x2_convert_low_i32x4(wasm_v128_load64_zero(doubled + i));
    const v128_t nan = wasm_f64x2_eq(two, wasm_f64x2_splat(0)) & wasm_f64x2_splat(NAN);
    wasm_v128_store(packed + i, wasm_f64x2_mul(two, wasm_f64x2_splat(0.5)) | nan);
  }
  self->result = (br_array){packed, count};
  return &self->result;
}
