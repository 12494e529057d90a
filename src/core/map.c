#include "core/map.h"

void *new_map(br_arena *arena, size_t size, map_step *apply, dtype type, size_t width, double cost,
              double items) {
  br_map *self = alloc_zeroed(arena, size);
  self->base.arena = arena;
  self->base.type = type;
  self->apply = apply;
  self->width = width;
  self->blocks = self->entries = 1;
  self->capacity = items > 1 ? max_size(1, (size_t)fmin(items, BATCH / fmax(cost, 1))) : 1;
  return self;
}

static void write_outputs(const br_call *call, const br_map *self, int64_t first, size_t items) {
  const size_t run = items * self->entries;
  for (uint32_t i = 0; i < MAX_OUTPUTS && self->outputs[i]; i++) {
    for (size_t block = 0; block < self->blocks; block++) {
      const int64_t at = (block ? call->count / (int64_t)self->width * (int64_t)block : 0) + first;
      br_write(i, (double)(at * (int64_t)self->entries), run,
               (double *)self->outputs[i] + block * run);
    }
  }
}

void map_items(br_call *call, br_map *self, int64_t first, int64_t count) {
  const size_t width = self->width;
  br_batch *batch = batch_for(call, self->capacity * width);
  self->base.missing_rule = call->missing_rule;
  for (const int64_t end = first + count; first < end;) {
    const size_t items = at_most(end - first, self->capacity);
    const row_span span = {first * (int64_t)width, items * width, NULL};
    load_rows(call, batch, true, span);
    rows filtered =
        filter_rows(&self->base, batch, span.count, (uint64_t)(call->first_row + span.first));
    self->apply(self, batch, &filtered, items);
    if (call->writes) write_outputs(call, self, first, items);
    first += (int64_t)items;
  }
}
