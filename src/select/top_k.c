// topK: a reduction for one long row, and a map for rows that are copied whole.
#include "core/map.h"
#include "core/reduction.h"
#include "select/select.h"
#include "select/top_candidates.h"

static top_candidates *new_top_candidates(br_arena *arena, dtype type, size_t k, size_t batch,
                                          bool largest) {
  top_candidates *self = br_alloc(arena, BY_KEYS(type, top_candidates_bytes, k, batch));
  BY_KEYS(type, top_candidates_init, self, arena, k, batch, type, largest);
  return self;
}

// Best first.
typedef struct {
  key *keys;
  uint32_t *indices;
  size_t count;
} ranking;

static ranking new_ranking(br_arena *arena, dtype type, size_t capacity) {
  return (ranking){br_alloc(arena, (double)capacity * (double)key_size(type)),
                   NEW_ARRAY(arena, uint32_t, capacity), 0};
}

typedef struct {
  br_reduction base;
  size_t k;
  bool largest;
  bool with_nan;  // As in a tensor, where a null counts as NaN and keeps its place.
  uint64_t origin;
  dtype out_type;
  top_candidates *fed;
  ranking best;
  // For merging.
  ranking offered;
  ranking merged;
} top_k;

static void set_up(top_k *self) {
  const br_operation *operation = &self->base.base;
  self->base.partial_cells = (double)self->k;
  self->fed = new_top_candidates(operation->arena, operation->type, self->k, BATCH, self->largest);
  self->best = new_ranking(operation->arena, operation->type, self->k);
}

static void feed(br_reduction *base, const rows *batch) {
  const top_k *self = (top_k *)base;
  if (self->with_nan) {
    nulls_to_nan(batch->values, batch->kept, batch->count, element_size(base->base.type));
  }
  BY_KEYS(base->base.type, top_candidates_add, self->fed, batch->values,
          self->with_nan ? NULL : batch->kept, batch->count,
          (uint32_t)(batch->first_row - self->origin));
}

static void rank_fed(top_k *self) {
  self->best.count = BY_KEYS(self->base.base.type, top_candidates_finish, self->fed,
                             self->best.keys, self->best.indices, self->with_nan);
}

static void finish(br_reduction *base) {
  top_k *self = (top_k *)base;
  const ranking *best = &self->best;
  if (!self->merged.keys) rank_fed(self);
  BY_KEYS(self->out_type, from_keys, best->keys, best->keys, best->count, self->out_type);
  base->results[0] = (br_array){best->keys, best->count};
  base->results[1] = (br_array){best->indices, best->count};
}

static void write_plan(const br_reduction *base, writer *plan) {
  const top_k *self = (const top_k *)base;
  put_number(plan, self->k);
  put_number(plan, self->largest);
  put_number(plan, self->with_nan);
  put_number(plan, self->origin);
}

static void read_plan(br_reduction *base, reader *plan) {
  top_k *self = (top_k *)base;
  self->k = (size_t)take_number(plan, INT32_MAX);
  self->largest = take_number(plan, 1);
  self->with_nan = take_number(plan, 1);
  self->origin = take_number(plan, MAX_ROWS);
  expect(self->k > 0);
  set_up(self);
}

static void write_partial(br_reduction *base, writer *partial) {
  top_k *self = (top_k *)base;
  const ranking *best = &self->best;
  rank_fed(self);
  put_number(partial, best->count);
  put_bytes(partial, best->keys, best->count * key_size(base->base.type));
  put_bytes(partial, best->indices, best->count * sizeof *best->indices);
}

// Whether a's entry i comes before b's entry j.
static bool beats(const top_k *self, const ranking *a, size_t i, const ranking *b, size_t j) {
  const dtype type = self->base.base.type;
  const int64_t ours = key_at(a->keys, i, type);
  const int64_t theirs = key_at(b->keys, j, type);
  if (ours == theirs) return a->indices[i] < b->indices[j];
  const bool has_nan = ours > number_keys(type).hi || theirs > number_keys(type).hi;
  return self->largest && !has_nan ? ours > theirs : ours < theirs;
}

static void merge(br_reduction *base, reader *partial, uint64_t row_count) {
  top_k *self = (top_k *)base;
  const dtype type = base->base.type;
  if (!self->merged.keys) {
    self->offered = new_ranking(base->base.arena, type, self->k);
    self->merged = new_ranking(base->base.arena, type, self->k);
  }
  ranking *offered = &self->offered;
  offered->count = (size_t)take_number(partial, row_count < self->k ? row_count : self->k);
  take_into(partial, offered->keys, offered->count * key_size(type));
  take_into(partial, offered->indices, offered->count * sizeof *offered->indices);

  const ranking held = self->best;
  ranking merged = self->merged;
  merged.count = min_size(self->k, held.count + offered->count);
  for (size_t out = 0, i = 0, j = 0; out < merged.count; out++) {
    const bool holds = j == offered->count || (i < held.count && beats(self, &held, i, offered, j));
    const ranking *from = holds ? &held : offered;
    const size_t taken = holds ? i++ : j++;
    set_key(merged.keys, out, type, key_at(from->keys, taken, type));
    merged.indices[out] = from->indices[taken];
  }
  self->best = merged;
  self->merged = held;
}

static const steps top_k_steps = {
    .size = sizeof(top_k), .keeps_places = true, .feed = feed, .finish = finish};

const codec top_k_codec = {.name = "top k",
                           .steps = &top_k_steps,
                           .write_plan = write_plan,
                           .read_plan = read_plan,
                           .write_partial = write_partial,
                           .merge = merge};

br_reduction *begin_top_k(br_arena *arena, dtype type, dtype out_type, size_t k, bool largest,
                          bool with_nan, double origin) {
  top_k *self = new_reduction(arena, &top_k_steps, type, 0);
  self->k = k;
  self->largest = largest;
  self->with_nan = with_nan;
  self->origin = (uint64_t)origin;
  self->out_type = out_type;
  set_up(self);
  return &self->base;
}

typedef struct {
  br_map base;
  size_t k;
  top_candidates *of_row;
} row_top_k;

static void rank_rows(br_map *base, br_batch *batch, rows *filtered, size_t items) {
  (void)batch;
  const row_top_k *self = (row_top_k *)base;
  const dtype type = base->base.type;
  key *best = base->outputs[0];
  nulls_to_nan(filtered->values, filtered->kept, filtered->count, element_size(type));
  BY_KEYS(type, top_k_of_rows, self->of_row, best, base->outputs[1], filtered->values, items,
          base->width);
  BY_KEYS(type, from_keys, best, best, items * self->k, type);
}

br_map *prepare_top_k(br_arena *arena, dtype type, size_t k, bool largest, size_t width,
                      double items) {
  row_top_k *self = new_map(arena, sizeof *self, rank_rows, type, width, (double)width, items);
  const ranking best = new_ranking(arena, type, self->base.capacity * k);
  self->k = k;
  self->of_row = new_top_candidates(arena, type, k, width, largest);
  self->base.outputs[0] = best.keys;
  self->base.outputs[1] = best.indices;
  return &self->base;
}
