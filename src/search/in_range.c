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

void br_in_range(br_call *call, double lo, double lo_rest, bool holds_lo, double hi, double hi_rest,
                 bool holds_hi) {
  br_map *self = new_map(call->arena, sizeof *self, apply, values_type(call), 1, 1, call->length);
  self->outputs[0] = NEW_ARRAY(call->arena, uint8_t, self->capacity);
  keep_within(&self->base, (bound){lo, lo_rest}, holds_lo, (bound){hi, hi_rest}, holds_hi);
  map_items(call, self, 0, call->count);
}
