// Which rows are in each row's window.
#ifndef WINDOWS_H
#define WINDOWS_H

#include "rolling/state.h"

// Fails at a stamp that is missing, or lower than the one before it.
void append_stamps(br_rolling *self, const void *stamps, const uint8_t *valid, size_t count);
// Sets `needed` and `longest_window`. Returns true if every window is that long and ends at its own
// row, which is only looked for up to `max_even_window`. Otherwise it sets `windows`.
bool find_stamped_windows(br_rolling *self, size_t max_even_window);
// Sets `windows`.
void find_counted_windows(br_rolling *self);

#endif
