// Which rows are in each row's window.
#ifndef WINDOWS_H
#define WINDOWS_H

#include "rolling/state.h"

// Fails at a stamp that is missing, or lower than the one before it.
void append_stamps(br_rolling *self, const void *stamps, const uint8_t *valid, size_t count);
// These set `windows` for the ready rows. The first also sets `needed`.
void find_stamped_windows(br_rolling *self);
void find_counted_windows(br_rolling *self);

#endif
