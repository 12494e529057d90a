// inRange: the rows that an operation's bounds and mask let through, as bytes.
#include "core/map.h"

static void apply(br_map *self, br_batch *batch, rows *filtered, size_t items) {
  (void)batch;
  if (filtered->kept) {
    bits_to_bytes(self->outputs[0], filtered->kept, 0, items);
  } else {
    memset(self->outputs[0], 1, items);
  }
}

br_map *br_prepare_mask(br_arena *arena, dtype type, double items) {
  br_map *self = new_map(arena, sizeof *self, apply, type, 1, 1, items);
  self->outputs[0] = NEW_ARRAY(arena, uint8_t, self->capacity);
  return self;
}
