// The map that selects from rows that are copied whole.
#include "core/map.h"
#include "select/quantile.h"

enum {
  // With their spare buffer, rows up to this long fit in L2.
  MAX_WIDTH_IN_CACHE = 32768,
  // With fewer values than this for each quantile, narrowing would keep most of them anyway.
  VALUES_PER_QUANTILE = 4096,
  // Two copies of such a row take half of the memory that a call may have.
  MAX_WIDTH_COPIED = 1 << 26,
};

bool br_copies_rows(double width, size_t query_count) {
  return width <= MAX_WIDTH_IN_CACHE ||
         (width <= (double)query_count * VALUES_PER_QUANTILE && width <= MAX_WIDTH_COPIED);
}

typedef struct {
  br_map base;
  br_query *query;
  key *keys;  // Null if they are as wide as the values, and so can take their place.
  selector *quantiles;
  key *spare;  // For a single rank.
} row_selection;

static key *keys_of(const row_selection *self, const rows *filtered) {
  const dtype type = self->base.base.type;
  key *keys = self->keys ? self->keys : filtered->values;
  BY_KEYS(type, to_keys, keys, filtered->values, filtered->count, type);
  return keys;
}

// Writes each row's value of one rank. `out` may be the keys.
static void select_in_rows(const row_selection *self, key *out, key *keys, size_t items,
                           uint64_t rank) {
  const dtype type = self->base.base.type;
  BY_KEYS(type, select_rows, out, keys, self->spare, items, self->base.width, (uint32_t)rank);
  BY_KEYS(type, from_keys, out, out, items, type);
}

// Short rows would spend more on finding their ranks than on selecting, as a stack of frames does.
// False unless the one quantile is the same whole rank in them all.
static bool select_alike(const row_selection *self, const rows *filtered, size_t items) {
  const dtype type = self->base.base.type;
  const br_query *query = self->query;
  if (!self->spare || filtered->kept || filtered->weights) return false;
  const quantile_rank at = rank_of_quantile(self->base.width, query->q[0], query->rule);
  if (at.weight > 0 || count_nans(filtered->values, filtered->count, type) > 0) return false;
  key *keys = keys_of(self, filtered);
  select_in_rows(self, keys, keys, items, at.low);
  to_float64(self->base.outputs[0], keys, items, type);
  return true;
}

static void select_quantiles(br_map *base, br_batch *batch, rows *filtered, size_t items) {
  const row_selection *self = (row_selection *)base;
  const size_t width = base->width;
  double *out = base->outputs[0];
  if (select_alike(self, filtered, items)) return;
  compact_rows(filtered, batch);
  key *keys = keys_of(self, filtered);
  for (size_t row = 0, start = 0; row < items; row++) {
    const size_t count = filtered->kept ? count_bits(filtered->kept, row * width, width) : width;
    quantiles_of_keys(self->quantiles, out + row, items, key_address(keys, start, base->base.type),
                      filtered->weights ? filtered->weights + start : NULL, count);
    start += count;
  }
}

static void select_rank(br_map *base, br_batch *batch, rows *filtered, size_t items) {
  (void)batch;
  const row_selection *self = (row_selection *)base;
  select_in_rows(self, base->outputs[0], keys_of(self, filtered), items, self->query->rank);
}

br_map *br_prepare_selection(br_arena *arena, br_query *query, dtype type, size_t width,
                             double items) {
  row_selection *self = new_map(arena, sizeof *self, query->q ? select_quantiles : select_rank,
                                type, width, (double)max_size(width, query->count), items);
  const double capacity = (double)self->base.capacity;
  const double row_bytes = (double)width * (double)key_size(type);
  self->query = query;
  self->base.base.weights_do = WEIGHTS_REPEAT;
  self->base.outputs[0] = NEW_ARRAY(arena, double, capacity *(double)query->count);
  if (element_size(type) < key_size(type)) self->keys = br_alloc(arena, capacity * row_bytes);
  if (query->q) self->quantiles = new_selector(arena, query, type, width);
  if (!query->q || (query->count == 1 && capacity > 1)) self->spare = br_alloc(arena, row_bytes);
  return &self->base;
}
