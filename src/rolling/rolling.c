// Rolling quantiles. Rows are held until enough windows are complete to repay the work on their
// overlap. Short windows of one length then go through a selection network, and those of varying
// lengths through an enumeration sort. Long ones slide over the rows' ranks.
#include "core/lanes.h"
#include "rolling/sentinels.h"
#include "rolling/short_windows.h"
#include "rolling/slide.h"
#include "rolling/windows.h"

// Held rows past which any that are ready are answered, so that the longest window fits in memory.
enum { MAX_WAITING_ROWS = MAX_WINDOW + MAX_WINDOW / 4 };

// Evenly spaced stamps make windows of one length. Up to this one, they go through the network.
enum { MAX_EVEN_WINDOW = 255 };

br_rolling *begin_rolling(br_arena *arena, dtype type, double total, double width, size_t before,
                          size_t after, size_t min_count, method rule, size_t q_count) {
  br_rolling *self = NEW_ARRAY(arena, br_rolling, 1);
  const bool narrow = element_size(type) < 4 || type == DTYPE_FLOAT32;
  const size_t window = before + 1 + after;
  *self = (br_rolling){.arena = arena,
                       .type = type,
                       .real_type = narrow ? DTYPE_FLOAT32 : DTYPE_FLOAT64,
                       .rule = rule,
                       .min_count = min_count,
                       .total = (uint64_t)total,
                       .width = (uint64_t)width,
                       .before = before,
                       .after = after};
  if (min_count <= window)
    self->network_rows = choose_network_rows(window, self->real_type, q_count);
  return self;
}

void br_roll_by_stamps(br_rolling *self, dtype type, double span, uint64_t widest_gap) {
  self->stamped = true;
  self->network_rows = 4 * (MAX_EVEN_WINDOW + 1);
  self->stamp_type = type;
  self->span = span;
  self->widest_gap = widest_gap;
}

// Drops the rows that no window needs any more, and makes room for `count` others.
INLINE void make_room(br_rolling *self, size_t count) {
  const size_t dropped = self->needed;
  double *values = self->values;
  int64_t *stamps = self->stamps;
  if (self->mark) br_release(self->arena, self->mark);
  self->held -= dropped;
  self->first += self->ready - dropped;
  self->last_run -= dropped;
  self->first_row += dropped;
  self->ready = self->needed = 0;
  if (self->held + count > self->capacity) {
    const size_t least = self->held + count;
    self->capacity =
        at_most(self->total - self->first_row, min_size(4 * least, MAX_WAITING_ROWS + count));
    self->capacity = max_size(self->capacity, least);
    self->values = new_rows(self, self->capacity);
    if (self->stamped) self->stamps = NEW_ARRAY(self->arena, int64_t, self->capacity);
  }
  if (self->held > 0 && (dropped > 0 || values != self->values)) {
    memmove(self->values, values + dropped, self->held * sizeof *values);
    if (stamps) memmove(self->stamps, stamps + dropped, self->held * sizeof *stamps);
  }
  self->mark = br_mark(self->arena);
}

// Finds the ready rows' windows, and the quickest way to answer them.
static void choose_method(br_rolling *self) {
  self->answer = answer_by_network;
  if (!self->stamped) {
    self->needed = self->first + self->ready - min_size(self->first + self->ready, self->before);
    if (self->network_rows) return;
    find_counted_windows(self);
  } else if (find_stamped_windows(self, MAX_EVEN_WINDOW)) {
    self->before = self->longest_window - 1;
    return;
  } else if (self->longest_window <= MAX_SHORT_WINDOW) {
    self->answer = answer_by_counting;
    return;
  }
  self->answer = answer_by_sliding;
  rank_held(self);
}

size_t feed_rolling(br_rolling *self, const void *values, const uint8_t *valid, const void *stamps,
                    const uint8_t *valid_stamps, size_t count) {
  make_room(self, count);
  double *added = self->values + self->held;
  to_float64(added, values, count, self->type);
  // Every bit set is a NaN.
  for (size_t i = 0; valid && i < count; i++) ((int64_t *)added)[i] |= bit_at(valid, i) - 1;
  if (self->stamped) append_stamps(self, stamps, valid_stamps, count);
  const size_t held = self->held += count;

  size_t ready = held - self->first;
  if (self->first_row + held < self->total) {
    ready -= min_size(ready, self->stamped ? held - self->last_run : self->after);
    const size_t multiple = self->stamped ? 0 : self->network_rows;
    if (multiple) ready -= ready % multiple;
    if (ready < (multiple ? 4 * multiple : 2 * (held - ready)) && held < MAX_WAITING_ROWS) return 0;
  }
  self->ready = ready;
  choose_method(self);
  self->answers = new_rows(self, ready);
  return ready;
}

const double *rolling_answers(const br_rolling *self, double q) {
  void *mark = br_mark(self->arena);
  self->answer(self, q);
  br_release(self->arena, mark);
  return self->answers;
}
