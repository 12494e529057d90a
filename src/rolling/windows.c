// Finds each row's window: by position, or by a search among the stamps.
#include "rolling/windows.h"

#include "core/lanes.h"
#include "rolling/cutoffs.h"
#include "sort/sort.h"

// Windows of so many rows are sought at once, among twice as many starts.
enum { ROWS_AT_ONCE = 8 };

// Returns the number of NaNs.
static size_t to_stamp_keys(int64_t *keys, const void *stamps, size_t count, dtype type) {
  if (element_size(type) == 8) return to_keys_64(keys, stamps, count, type);
  to_float64((double *)keys, stamps, count, type);
  if (is_floating(type)) return to_keys_64(keys, keys, count, DTYPE_FLOAT64);
  for (size_t i = 0; i < count; i++) keys[i] = (int64_t)((double *)keys)[i];
  return 0;
}

void append_stamps(br_rolling *self, const void *stamps, const uint8_t *valid, size_t count) {
  int64_t *keys = self->stamps;
  const size_t held = self->held;
  const size_t nans = to_stamp_keys(keys + held, stamps, count, self->stamp_type);
  const size_t from = held - (held > 0);
  const bool is_fine = !nans && !valid && is_monotonic_64(keys + from, held + count - from, false);
  for (size_t i = held; !is_fine && i < held + count; i++) {
    const bool missing =
        (valid && !bit_at(valid, i - held)) || (nans && keys[i] > number_keys(DTYPE_FLOAT64).hi);
    if (missing || keys[i] < keys[i - (i > 0)]) {
      br_fail(missing ? FAULT_MISSING_STAMP : FAULT_FALLING_STAMP, ROLE_SECOND,
              (double)(self->first_row + i));
    }
  }
  size_t run = held + count - 1;
  while (run > from && keys[run - 1] == keys[run]) run--;
  if (run > from) self->last_run = run;
}

// Whether each row's window is itself and the `before` rows that precede it.
static bool are_evenly_spaced(const int64_t *stamps, const int64_t *cutoffs, size_t count,
                              size_t before) {
  v128_t fits = wasm_i64x2_const_splat(-1);
  for (size_t pair = 0; pair < count; pair += 2) {
    const size_t i = min_size(pair, count - 2);
    const v128_t cutoff = wasm_v128_load(cutoffs + i);
    fits &= wasm_i64x2_gt(cutoff, wasm_v128_load(stamps + i - before - 1));
    fits &= wasm_i64x2_gt(wasm_v128_load(stamps + i), wasm_v128_load(stamps + i - 1));
    fits = wasm_v128_andnot(fits, wasm_i64x2_gt(cutoff, wasm_v128_load(stamps + i - before)));
    if (!wasm_i64x2_all_true(fits)) return false;
  }
  return true;
}

// A binary search from an earlier row's start has no branch to mispredict, and waits for no
// neighbour's. Only after a burst or a lull does a window start further on than it looks.
static void find_starts(row_range *windows, const int64_t *stamps, const int64_t *cutoffs,
                        size_t count) {
  uint32_t start = 0;
  for (size_t first = 0; first < count; first += ROWS_AT_ONCE) {
    const uint32_t earlier = start;
    UNROLL for (size_t j = 0; j < ROWS_AT_ONCE; j++) {
      const int64_t cutoff = cutoffs[first + j];
      const int64_t *found = stamps + earlier;
      UNROLL for (size_t step = ROWS_AT_ONCE; step > 0; step /= 2) {
        found += step * (found[step - 1] < cutoff);
      }
      // Cutoffs as decimals and as binary numbers may cross, but a window never moves back.
      start = max_size(start, found - stamps);
      while (stamps[start] < cutoff) start++;
      windows[first + j].start = start;
    }
  }
}

bool find_stamped_windows(br_rolling *self, size_t max_even_window) {
  int64_t *stamps = self->stamps;
  const size_t first = self->first;
  const size_t count = self->held - first;
  row_range *windows = self->windows = NEW_ARRAY(self->arena, row_range, count);
  void *mark = br_mark(self->arena);
  int64_t *cutoffs = NEW_ARRAY(self->arena, int64_t, count);
  // The padding ends every search.
  for (size_t i = 0; i < 2 * ROWS_AT_ONCE; i++) stamps[self->held + i] = INT64_MAX;
  find_cutoffs(self, cutoffs, stamps + first, count);
  for (size_t i = 0; i < ROWS_AT_ONCE; i++) cutoffs[count + i] = INT64_MIN;

  size_t start = 0;
  while (stamps[start] < cutoffs[0]) start++;
  self->longest_window = first + 1 - start;
  const bool suits =
      self->longest_window >= self->min_count && self->longest_window <= max_even_window;
  if (suits && start > 0 && count > 1 &&
      are_evenly_spaced(stamps + first, cutoffs, count, first - start)) {
    self->needed = start + count - 2;
    return true;
  }
  find_starts(windows, stamps, cutoffs, count);
  br_release(self->arena, mark);
  uint32_t longest = 0;
  for (uint32_t i = count, end = self->held; i-- > 0;) {
    end = stamps[first + i] == stamps[first + i + 1] ? end : first + i + 1;
    windows[i].end = end;
    longest = max_size(longest, end - windows[i].start);
  }
  self->longest_window = longest;
  for (size_t i = 0; longest > MAX_WINDOW; i++) {
    if (windows[i].end - windows[i].start > MAX_WINDOW) {
      br_fail(FAULT_CROWDED_WINDOW, ROLE_SECOND, (double)(self->first_row + first + i));
    }
  }
  // One row more shows whether the next windows are as long as each other.
  self->needed = windows[count - 1].start - (windows[count - 1].start > 0);
  return false;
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
