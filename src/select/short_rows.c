// The map that selects from rows that are copied whole.
#include "core/map.h"
#include "select/bucket_select.h"
#include "select/quantile.h"

enum {
  // With their spare buffer, rows up to this long fit in L2.
  MAX_WIDTH_IN_CACHE = 32768,
  // With fewer values than this for each quantile, radix select would keep most of them anyway.
  VALUES_PER_QUANTILE = 4096,
  // Two copies of such a row take half of the memory that a call may have.
  MAX_WIDTH_COPIED = 1 << 26,
};

bool copies_rows(double width, size_t query_count) {
  return width <= MAX_WIDTH_IN_CACHE ||
         (width <= (double)query_count * VALUES_PER_QUANTILE && width <= MAX_WIDTH_COPIED);
}

typedef struct {
  br_map base;
  br_query *query;
  key *keys;            // Null if they are as wide as the values, and so can take their place.
  key *spare;           // For one rank or quantile.
  selector *quantiles;  // Made on first use, which spares most small calls its cost.
} row_selection;

// Whether select_in_rows is quicker if it is given the values as they are.
static bool keeps_floats(const row_selection *self, const rows *filtered) {
  return self->base.width >= MIN_BUCKETED && self->query->count == 1 && !filtered->weights &&
         is_floating(self->base.base.type) && !self->keys;
}

// Makes keys of the values, unless it keeps floats.
static key *prepare_values(const row_selection *self, const rows *filtered) {
  const dtype type = self->base.base.type;
  key *keys = self->keys ? self->keys : filtered->values;
  if (!keeps_floats(self, filtered))
    BY_KEYS(type, to_keys, keys, filtered->values, filtered->count, type);
  return keys;
}

// Writes each row's key of that rank to the output, and if `count` is 2, the next one after it.
static key *select_same_ranks(const row_selection *self, const rows *filtered, size_t items,
                              uint32_t rank, size_t count) {
  const uint32_t ranks[2] = {rank, rank + 1};
  key *found = self->base.outputs[0];
  BY_KEYS(self->base.base.type, select_in_rows, found, prepare_values(self, filtered), self->spare,
          items, self->base.width, ranks, count, keeps_floats(self, filtered));
  return found;
}

static void select_rank(br_map *base, br_batch *batch, rows *filtered, size_t items) {
  (void)batch;
  const row_selection *self = (row_selection *)base;
  key *found = select_same_ranks(self, filtered, items, (uint32_t)self->query->rank, 1);
  BY_KEYS(base->base.type, from_keys, found, found, items, base->base.type);
}

// With no value left out, one quantile has the same rank in every row.
static void select_in_full_rows(const row_selection *self, const rows *filtered, size_t items) {
  const dtype type = self->base.base.type;
  const quantile_rank at = rank_of_quantile(self->base.width, self->query->q[0], self->query->rule);
  key *found = select_same_ranks(self, filtered, items, (uint32_t)at.low, at.weight > 0 ? 2 : 1);
  double *out = self->base.outputs[0];
  if (at.weight > 0) {
    for (size_t row = 0; row < items; row++) {
      out[row] = blend_keys(key_at(found, 2 * row, type), key_at(found, 2 * row + 1, type),
                            at.weight, type);
    }
  } else {
    BY_KEYS(type, from_keys, filtered->values, found, items, type);
    to_float64(out, filtered->values, items, type);
  }
}

static void select_quantiles(br_map *base, br_batch *batch, rows *filtered, size_t items) {
  row_selection *self = (row_selection *)base;
  const dtype type = base->base.type;
  const size_t width = base->width;
  if (width > 0 && self->query->count == 1 && !filtered->kept && !filtered->weights &&
      count_nans(filtered->values, filtered->count, type) == 0) {
    select_in_full_rows(self, filtered, items);
    return;
  }
  compact_rows(filtered, batch);
  key *keys = prepare_values(self, filtered);
  br_arena *arena = base->base.arena;
  if (!self->quantiles)
    self->quantiles = new_selector(arena, self->query, type, width, keeps_floats(self, filtered));
  double *out = base->outputs[0];
  for (size_t row = 0, start = 0; row < items; row++) {
    const size_t count = filtered->kept ? count_bits(filtered->kept, row * width, width) : width;
    quantiles_of_keys(self->quantiles, out + row, items, key_address(keys, start, type),
                      filtered->weights ? filtered->weights + start : NULL, count);
    start += count;
  }
}

br_map *prepare_selection(br_arena *arena, br_query *query, dtype type, size_t width,
                          double items) {
  row_selection *self = new_map(arena, sizeof *self, query->q ? select_quantiles : select_rank,
                                type, width, (double)max_size(width, query->count), items);
  const double capacity = (double)self->base.capacity;
  const double row_bytes = (double)width * (double)key_size(type);
  self->query = query;
  self->base.base.weights_do = &WEIGHTS_REPEAT;
  // One quantile's output first holds the two keys that it lies between.
  self->base.outputs[0] = NEW_ARRAY(arena, double, capacity *(double)max_size(2, query->count));
  if (element_size(type) < key_size(type)) self->keys = br_alloc(arena, capacity * row_bytes);
  if (query->count == 1) self->spare = br_alloc(arena, row_bytes);
  return &self->base;
}
