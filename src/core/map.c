#include "core/map.h"

void *new_map(br_arena *arena, size_t size, map_step *apply, dtype type, size_t width, double cost,
              double items) {
  br_map *self = alloc_zeroed(arena, (double)size);
  const double fitting = cost > 1 ? BATCH / cost : BATCH;
  self->base = (br_operation){.arena = arena, .type = type};
  self->apply = apply;
  self->width = width;
  self->blocks = self->entries = 1;
  self->capacity = max_size(1, (size_t)(items < fitting ? items : fitting));
  return self;
}

static void write_outputs(const br_call *call, const br_map *self, double first, size_t items) {
  const double all_items = call->length / (double)self->width;
  const size_t run = items * self->entries;
  for (uint32_t i = 0; i < MAX_OUTPUTS && self->outputs[i]; i++) {
    for (size_t block = 0; block < self->blocks; block++) {
      const double at = ((double)block * all_items + first) * (double)self->entries;
      br_write(i, at, run, (double *)self->outputs[i] + block * run);
    }
  }
}

void map_items(const br_call *call, br_map *self, double first, double count) {
  const size_t width = self->width;
  br_batch *batch = br_new_batch(call->arena, self->capacity * width);
  self->base.missing_rule = call->missing_rule;
  for (const double end = first + count; first < end;) {
    const size_t items =
        end - first < (double)self->capacity ? (size_t)(end - first) : self->capacity;
    const row_span span = {first * (double)width, items * width, NULL};
    load_rows(call, batch, true, span);
    rows filtered =
        filter_rows(&self->base, batch, span.count, call->first_row + (uint64_t)span.first);
    self->apply(self, batch, &filtered, items);
    if (call->writes) write_outputs(call, self, first, items);
    first += (double)items;
  }
}
