// Group by, as repeated dictionary encoding.
//
// Each row holds the code of its group so far. A further column's keys are encoded, and then so are
// the pairs of the two codes. Only the distinct keys and pairs are ever sorted.
#include "core/reduction.h"
#include "group/dictionary.h"
#include "group/group.h"
#include "sort/sort.h"

struct br_grouping {
  br_arena *arena;
  size_t rows;
  uint32_t seed;
  uint32_t *codes;      // For each row.
  uint32_t *ranks;      // For each code, its group's position in the sorted order.
  uint32_t code_count;  // 0 until the first column has ended.
};

// The reduction that divides the groups so far by one more column.
typedef struct {
  br_reduction base;
  br_grouping *grouping;
  dictionary keys;
  dictionary pairs;
} split;

br_grouping *begin_grouping(br_arena *arena, size_t rows, uint32_t seed) {
  br_grouping *self = NEW_ARRAY(arena, br_grouping, 1);
  *self = (br_grouping){.arena = arena, .rows = rows, .seed = seed};
  self->codes = NEW_ARRAY(arena, uint32_t, rows);
  self->ranks = NEW_ARRAY(arena, uint32_t, min_size(rows, MAX_GROUPS) + FIRST_CODE);
  return self;
}

// `row` is a multiple of 8.
static const uint8_t *bits_from(const uint8_t *bits, size_t row) {
  return bits ? bits + row / 8 : NULL;
}

static void split_block(split *self, const rows *batch, size_t start) {
  const dtype type = self->base.base.type;
  const size_t count = min_size(BLOCK, batch->count - start);
  const uint8_t *unmasked = bits_from(batch->unmasked, start);
  const uint32_t earlier_count = self->grouping->code_count;
  uint32_t *codes = self->grouping->codes + batch->first_row + start;
  uint32_t own[PADDED_BLOCK];
  BY_KEYS(type, encode_values, &self->keys, earlier_count ? own : codes,
          element_at(batch->values, start, type), bits_from(batch->kept, start), count, type);
  if (earlier_count) {
    // Pairs lie close together, which spares them hashing.
    int64_t pairs[PADDED_BLOCK];
    const v128_t factor = wasm_u32x4_splat(earlier_count);
    for (size_t i = 0; i < count; i += 4) {
      const v128_t four = wasm_v128_load(own + i);
      wasm_v128_store(pairs + i, wasm_i64x2_add(wasm_u64x2_extmul_low_u32x4(four, factor),
                                                wasm_u64x2_load32x2(codes + i)));
      wasm_v128_store(pairs + i + 2, wasm_i64x2_add(wasm_u64x2_extmul_high_u32x4(four, factor),
                                                    wasm_u64x2_load32x2(codes + i + 2)));
    }
    encode_keys_64(&self->pairs, codes, pairs, unmasked, count);
  }
  if (unmasked) fill_where_clear(codes, unmasked, 0, count, MASKED_CODE);
}

static void feed(br_reduction *base, const rows *batch) {
  for (size_t start = 0; start < batch->count; start += BLOCK)
    split_block((split *)base, batch, start);
}

static void write_ranks(uint32_t *ranks, br_arena *arena, entry_list listed, size_t count,
                        dtype type) {
  uint32_t *order = NEW_ARRAY(arena, uint32_t, count);
  BY_KEYS(type, order_keys, arena, order, listed.keys, count);
  ranks[MASKED_CODE] = UINT32_MAX;
  ranks[MISSING_CODE] = count;
  for (size_t rank = 0; rank < count; rank++) ranks[listed.codes[order[rank]]] = rank;
}

static void finish(br_reduction *base) {
  const split *self = (split *)base;
  br_grouping *grouping = self->grouping;
  br_arena *arena = grouping->arena;
  uint32_t *ranks = grouping->ranks;
  const uint32_t earlier_count = grouping->code_count;
  const uint32_t own_count = self->keys.next_code;
  uint32_t *own_ranks = earlier_count ? NEW_ARRAY(arena, uint32_t, own_count) : ranks;
  const entry_list keys = BY_KEYS(base->base.type, list_entries, &self->keys);
  write_ranks(own_ranks, arena, keys, key_count(&self->keys), base->base.type);
  grouping->code_count = own_count;
  if (!earlier_count) return;
  const entry_list listed = list_entries_64(&self->pairs);
  int64_t *pairs = listed.keys;
  const size_t count = key_count(&self->pairs);
  for (size_t i = 0; i < count; i++) {
    const uint64_t earlier_rank = ranks[pairs[i] % earlier_count];
    pairs[i] = (int64_t)(earlier_rank * own_count + own_ranks[pairs[i] / earlier_count]);
  }
  write_ranks(ranks, arena, listed, count, DTYPE_INT64);
  grouping->code_count = self->pairs.next_code;
}

static const steps split_steps = {.size = sizeof(split),
                                  .keeps_places = true,
                                  .weights_do = &WEIGHTS_MASK,
                                  .feed = feed,
                                  .finish = finish};

br_reduction *begin_split(br_grouping *grouping, dtype type, bool weighted) {
  br_arena *arena = grouping->arena;
  const double rows = (double)grouping->rows;
  split *self = new_reduction(arena, &split_steps, type, rows);
  self->base.has_weights = weighted;
  self->grouping = grouping;
  self->keys = BY_KEYS(type, new_dictionary, arena, rows, grouping->seed);
  if (grouping->code_count) self->pairs = new_dictionary_64(arena, rows, grouping->seed);
  return &self->base;
}

const br_array *finish_grouping(br_grouping *self) {
  const size_t code_count = self->code_count;
  // Side by side, so that a row meets one cache line.
  struct tally {
    uint32_t rank;
    uint32_t rows;
  } *tallies = NEW_ARRAY(self->arena, struct tally, code_count);
  for (size_t i = 0; i < code_count; i++) tallies[i] = (struct tally){self->ranks[i], 0};
  // Masked rows have rank -1, so both arrays have an element there.
  uint32_t *first_rows = NEW_ARRAY(self->arena, uint32_t, code_count) + 1;
  double *counts = NEW_ARRAY(self->arena, double, code_count) + 1;
  uint32_t *codes = self->codes;
  for (size_t row = 0, rows = self->rows; row < rows; row++) {
    struct tally *own = tallies + codes[row];
    codes[row] = own->rank;
    if (own->rows++ == 0) first_rows[(int32_t)own->rank] = row;
  }
  for (size_t i = 0; i < code_count; i++) counts[(int32_t)tallies[i].rank] = tallies[i].rows;
  const size_t size = code_count - FIRST_CODE + (tallies[MISSING_CODE].rows > 0);
  const br_array results[] = {{codes, self->rows}, {counts, size}, {first_rows, size}};
  return alloc_copy(self->arena, results, sizeof results);
}

const br_array *br_group_by(br_call *call, const uint8_t *types, size_t key_count, uint32_t seed) {
  br_grouping *grouping = begin_grouping(call->arena, (size_t)call->length, seed);
  void *mark = br_mark(call->arena);
  for (uint32_t i = 0; i < key_count; i++) {
    call->values_column = ROLES + i;
    call->types[ROLE_VALUES] = types[i];
    run_reduction(call, begin_split(grouping, types[i], has_column(call, ROLE_WEIGHTS)));
    br_release(call->arena, mark);
  }
  return finish_grouping(grouping);
}
