// Finds each row's window: by position, or by two pointers that follow the stamps.
#include "rolling/windows.h"

#include "core/lanes.h"

INLINE bool has_whole_stamps(const br_rolling *self) {
  return self->stamp_type == DTYPE_INT64 || self->stamp_type == DTYPE_UINT64;
}

void append_stamps(br_rolling *self, const void *stamps, const uint8_t *valid, size_t count) {
  const bool whole = has_whole_stamps(self);
  stamp *held = self->stamps;
  // Integers are copied as they are, as if they were doubles already.
  to_float64(&held[self->held].real, stamps, count, whole ? DTYPE_FLOAT64 : self->stamp_type);
  for (size_t i = self->held; i < self->held + count; i++) {
    const bool missing =
        (valid && !bit_at(valid, i - self->held)) || (!whole && isnan(held[i].real));
    if (self->stamp_type == DTYPE_INT64) held[i].whole ^= 1ULL << 63;
    if (!whole) held[i].real += 0.0;  // Equal stamps then have equal bits.
    const stamp last = held[i - (i > 0)];
    if (missing || (whole ? held[i].whole < last.whole : held[i].real < last.real)) {
      br_fail(missing ? FAULT_MISSING_STAMP : FAULT_FALLING_STAMP, ROLE_SECOND,
              (double)(self->first_row + i));
    }
    if (held[i].whole != last.whole) self->last_run = i;
  }
}

// Whether late - early >= span, with no rounding.
INLINE bool has_expired(double early, double late, double span) {
  const double gap = late - early;
  if (gap != span) return gap > span;
  // The subtraction's error, by Knuth's two-sum.
  const double late_part = gap + early;
  return (late - late_part) + ((late_part - gap) - early) >= 0;
}

void find_stamped_windows(br_rolling *self) {
  const bool whole = has_whole_stamps(self);
  const stamp *stamps = self->stamps;
  const stamp span = self->span;
  row_range *windows = self->windows = NEW_ARRAY(self->arena, row_range, self->held - self->first);
  row_range window = {0, self->first};
  for (size_t i = self->first; i < self->held; i++) {
    const stamp now = stamps[i];
    while (window.end < self->held && stamps[window.end].whole == now.whole) window.end++;
    while (whole ? now.whole - stamps[window.start].whole > span.whole
                 : has_expired(stamps[window.start].real, now.real, span.real)) {
      window.start++;
    }
    if (window.end - window.start > MAX_WINDOW) {
      br_fail(FAULT_CROWDED_WINDOW, ROLE_SECOND, (double)(self->first_row + i));
    }
    *windows++ = window;
  }
  self->needed = window.start;
}

void find_counted_windows(br_rolling *self) {
  self->windows = NEW_ARRAY(self->arena, row_range, self->ready);
  uint64_t column = (self->first_row + self->first) % self->width;
  for (size_t i = 0; i < self->ready; i++) {
    const size_t at = self->first + i;
    self->windows[i].start = at - at_most(column++, self->before);
    self->windows[i].end = at + 1 + at_most(self->width - column, self->after);
    if (column == self->width) column = 0;
  }
}
