// From columns to normalised sort keys, and from those to packed keys.
#include "sort/sort_key.h"

#include "core/arena.h"

br_ordering *new_ordering(br_arena *arena, size_t count, size_t width, size_t column_count) {
  // A column with missing values takes two: a flag, and then its keys.
  br_ordering *self = br_alloc(arena, sizeof *self + 2.0 * column_count * sizeof(key_column));
  *self = (br_ordering){.arena = arena,
                        .count = count,
                        .kept_count = count,
                        .width = width,
                        .in_order = true,
                        .index_bits = bit_length(count - !!count)};
  return self;
}

void add_column(br_ordering *self, const void *keys, dtype type, bool descending) {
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

void order_by(br_ordering *self, dtype type, void *values, const uint8_t *valid, bool descending) {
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

void mask_ordering(br_ordering *self, const uint8_t *kept) {
  self->kept = kept;
  self->kept_count = count_bits(kept, 0, self->count);
}

// How a column's number is shifted into the packed key of a digit that ends at `end`.
INLINE int right_shift(const key_column *of, int end) {
  return of->dropped + (of->end > end ? of->end - end : 0);
}

INLINE int left_shift(const key_column *of, int end, int index_bits) {
  return index_bits + (end > of->end ? end - of->end : 0);
}

size_t pack_block(packed_key *packed, const br_ordering *self, size_t first, int start) {
  const size_t count = min_size(BLOCK, self->count - first);
  v128_t indices = wasm_i64x2_make((int64_t)first, (int64_t)first + 1);
  for (packed_key *eight = packed; eight < packed + count; eight += 8) {
    UNROLL for (size_t i = 0; i < 8; i += 2) {
      wasm_v128_store(eight + i, indices);
      indices = wasm_i64x2_add(indices, wasm_i64x2_splat(2));
    }
  }
  const int end = digit_end(self, start);
  const key_column *next = self->columns;
  while (start < end && next->end <= start) next++;
  for (int done = start; done < end; done = next++->end) {
    BY_KEYS(next->type, pack_column, packed, next, first, count, right_shift(next, end),
            left_shift(next, end, self->index_bits), ones(end - start + self->index_bits));
  }
  if (!self->kept) return count;
  compact(packed, self->kept + first / 8, count, sizeof(packed_key));
  return count_bits(self->kept, first, count);
}

void change_digit(packed_key *packed, size_t count, const key_column *next, int start, int end,
                  int index_bits) {
  const packed_key all = ones(end - start + index_bits);
  packed_key old_bits = ones(index_bits);
  for (int done = start; done < end; done = next++->end, old_bits = all) {
    const key_column of = *next;
    const int right = right_shift(next, end);
    const int left = left_shift(next, end, index_bits);
#pragma clang loop vectorize(disable)
    for (size_t i = 0; i < count; i++) {
      const int64_t one = key_of(&of, index_of(packed[i], index_bits));
      const uint64_t number = (uint64_t)(one ^ of.flip) - (uint64_t)of.least;
      packed[i] = (packed[i] & old_bits) | (number >> right << left & all);
    }
  }
}
