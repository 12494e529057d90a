#include "core/map.h"

void *new_map(br_arena *arena, size_t size, map_step *apply, dtype type, size_t width, double cost,
              double items) {
  br_map *self = alloc_zeroed(arena, (double)size);
  const double fitting = cost > 1 ? BATCH / cost : BATCH;
  self->base = (br_operation){.arena = arena, .type = type};
  self->apply = apply;
  self->width = width;
  self->capacity = max_size(1, (size_t)(items < fitting ? items : fitting));
  return self;
}

size_t br_batch_items(const br_map *self) { return self->capacity; }

void *const *br_apply(br_map *self, br_batch *batch, size_t items, double first_item) {
  rows filtered =
      filter_rows(&self->base, batch, items * self->width, (uint64_t)first_item * self->width);
  self->apply(self, batch, &filtered, items);
  return self->outputs;
}
