// Stable argsort and ranks, from sorted packed keys.
#include "core/arena.h"
#include "sort/distribution.h"
#include "sort/sort_key.h"

// Where the row of a tensor starts that a visitor has been given.
INLINE size_t row_start(const br_ordering *self, size_t done) {
  return self->width < self->count ? done : 0;
}

typedef struct {
  const br_ordering *ordering;
  uint32_t *order;  // Or null, for the call's output
  double first;     // from this entry.
} index_writer;

static void write_indices(void *context, packed_key *sorted, size_t count, size_t done) {
  const index_writer *to = context;
  uint32_t *order = to->order ? to->order + done : (uint32_t *)sorted;
  const size_t start = row_start(to->ordering, done);
  const int index_bits = to->ordering->index_bits;
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const v128_t four = low_halves(wasm_v128_load(sorted + i), wasm_v128_load(sorted + i + 2));
    const v128_t indices = four & wasm_u32x4_splat(index_of(UINT32_MAX, index_bits));
    wasm_v128_store(order + i, wasm_i32x4_sub(indices, wasm_u32x4_splat(start)));
  }
#pragma clang loop vectorize(disable)
  for (; i < count; i++) order[i] = index_of(sorted[i], index_bits) - start;
  if (!to->order) br_write(0, to->first + (double)done, count, order);
}

INLINE bool is_identity(const br_ordering *self) {
  return self->in_order && self->width == self->count && !self->kept;
}

static void write_order(br_ordering *self, uint32_t *order) {
  if (is_identity(self)) {
    for (size_t i = 0; i < self->count; i++) order[i] = i;
  } else {
    sort_packed(self, write_indices, &(index_writer){self, order, 0});
  }
}

void order_rows(br_arena *arena, uint32_t *order, const void *keys, dtype type, size_t count,
                size_t width, bool descending) {
  void *mark = br_mark(arena);
  br_ordering *ordering = new_ordering(arena, count, width, 1);
  add_column(ordering, keys, type, descending);
  write_order(ordering, order);
  br_release(arena, mark);
}

void order_cached_keys(br_arena *arena, uint32_t *order, const void *keys, dtype type,
                       size_t count) {
  void *mark = br_mark(arena);
  br_ordering *ordering = new_ordering(arena, count, count, 1);
  add_column(ordering, keys, type, false);
  sort_packed_whole(ordering, write_indices, &(index_writer){ordering, order, 0});
  br_release(arena, mark);
}

void order_keys_32(br_arena *arena, uint32_t *order, const key *keys, size_t count) {
  order_rows(arena, order, keys, DTYPE_INT32, count, count, false);
}

void order_keys_64(br_arena *arena, uint32_t *order, const key *keys, size_t count) {
  order_rows(arena, order, keys, DTYPE_INT64, count, count, false);
}

const br_array *argsort(br_ordering *self, double first) {
  const size_t count = self->kept_count;
  if (first != NO_OUTPUT && self->width == self->count && count >= MIN_DISTRIBUTED &&
      !is_identity(self)) {
    br_size_output(count);
    sort_packed(self, write_indices, &(index_writer){self, NULL, first});
    return &self->result;
  }
  uint32_t *order =
      is_identity(self) && self->keys ? self->keys : NEW_ARRAY(self->arena, uint32_t, count);
  write_order(self, order);
  self->result = (br_array){order, count};
  return &self->result;
}

typedef struct {
  const br_ordering *ordering;
  ties rule;
  // Twice each row's rank, which is a whole number, or 0 if it is missing. Writes land all over
  // this array, so it is quicker than one of doubles.
  uint32_t *doubled;
  uint32_t latest_rank;
} rank_writer;

// No branch asks whether two values are tied, as that is hard to predict: each run's first rank is
// passed forwards, and its last back.
static void write_ranks(void *context, packed_key *packed, size_t count, size_t done) {
  rank_writer *to = context;
  const br_ordering *self = to->ordering;
  uint32_t *doubled = to->doubled;
  const int index_bits = self->index_bits;
  const ties rule = to->rule;
  while (self->missing && count > 0 && self->missing[index_of(packed[count - 1], index_bits)]) {
    doubled[index_of(packed[--count], index_bits)] = 0;
  }
  const uint32_t earlier = done - row_start(self, done);
  uint32_t rank = earlier ? to->latest_rank : 0;
  packed_key before = CLOSES_RUN;
  for (uint32_t i = 0; i < count; i++) {
    const packed_key one = packed[i];
    const uint32_t opens = !are_tied(before, one, index_bits) | (rule == TIES_ORDINAL);
    rank += (rule == TIES_DENSE ? 1 : earlier + i + 1 - rank) & -opens;
    packed[i] = (packed_key)rank << 32 | index_of(one, index_bits);
    before = one;
  }
  to->latest_rank = rank;
  const uint32_t of_last = rule == TIES_MAX ? 2 : rule == TIES_AVERAGE;
  for (uint32_t i = count, last = 0, later_first = 0; i > 0; i--) {
    const uint32_t first = (uint32_t)(packed[i - 1] >> 32);
    last = first == later_first ? last : earlier + i;
    doubled[(uint32_t)packed[i - 1]] = 2 * first + of_last * (last - first);
    later_first = first;
  }
}

const br_array *ranks_of_ordering(br_ordering *self, ties rule) {
  const size_t count = self->count;
  // A row's missing flag is not read once it has its rank, nor its key if one digit holds that.
  uint32_t *doubled = self->missing                      ? (uint32_t *)self->missing
                      : digit_end(self, 0) == self->bits ? self->keys
                                                         : NEW_ARRAY(self->arena, uint32_t, count);
  sort_packed(self, write_ranks, &(rank_writer){self, rule, doubled, 0});
  packed_key *packed = self->packed;
  for (size_t i = 0; i < count; i += 2) {
    const v128_t two = wasm_f64x2_convert_low_i32x4(wasm_v128_load64_zero(doubled + i));
    const v128_t nan = wasm_f64x2_eq(two, wasm_f64x2_splat(0)) & wasm_f64x2_splat(NAN);
    wasm_v128_store(packed + i, wasm_f64x2_mul(two, wasm_f64x2_splat(0.5)) | nan);
  }
  self->result = (br_array){packed, count};
  return &self->result;
}
