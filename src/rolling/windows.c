// Finds each row's window: by position, or by a search among the stamps.
#include "rolling/windows.h"

#include "core/lanes.h"
#include "rolling/cutoffs.h"
#include "sort/sort.h"

// So many merges take their steps in turn, since each step waits for the one before it.
enum { MERGES = 4 };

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

// The first stamp that is at least the cutoff. There is one.
__attribute__((noinline)) static size_t lower_bound(const int64_t *stamps, size_t count,
                                                    int64_t cutoff) {
  size_t first = 0;
  for (; count > 1; count -= count / 2)
    first += stamps[first + count / 2 - 1] < cutoff ? count / 2 : 0;
  return first;
}

// One step of a branchless merge: it passes either a stamp or a row.
INLINE void merge_step(uint32_t *row, uint32_t *start, row_range *windows, const int64_t *stamps,
                       const int64_t *cutoffs) {
  windows[*row].start = *start;
  const uint32_t is_outside = stamps[*start] < cutoffs[*row];
  *start += is_outside;
  *row += 1 - is_outside;
}

static void find_starts(row_range *windows, const int64_t *stamps, size_t held,
                        const int64_t *cutoffs, size_t count) {
  uint32_t rows[MERGES], starts[MERGES], ends[MERGES];
  UNROLL for (size_t m = 0; m < MERGES; m++) {
    rows[m] = count * m / MERGES;
    ends[m] = count * (m + 1) / MERGES;
    starts[m] = lower_bound(stamps, held, cutoffs[rows[m]]);
  }
  for (size_t steps = 1; steps > 0;) {
    steps = SIZE_MAX;
    UNROLL for (size_t m = 0; m < MERGES; m++) steps = min_size(steps, ends[m] - rows[m]);
    for (size_t step = 0; step < steps; step++) {
      UNROLL for (size_t m = 0; m < MERGES; m++)
          merge_step(rows + m, starts + m, windows, stamps, cutoffs);
    }
  }
  UNROLL for (size_t m = 0; m < MERGES; m++) {
    while (rows[m] < ends[m]) merge_step(rows + m, starts + m, windows, stamps, cutoffs);
  }
}

bool find_stamped_windows(br_rolling *self, size_t max_even_window) {
  const int64_t *stamps = self->stamps;
  const size_t first = self->first;
  const size_t count = self->held - first;
  row_range *windows = self->windows = NEW_ARRAY(self->arena, row_range, count);
  void *mark = br_mark(self->arena);
  int64_t *cutoffs = NEW_ARRAY(self->arena, int64_t, count);
  find_cutoffs(self, cutoffs, stamps + first, count);
  const size_t start = lower_bound(stamps, self->held, cutoffs[0]);
  self->longest_window = first + 1 - start;
  const bool suits =
      self->longest_window >= self->min_count && self->longest_window <= max_even_window;
  if (suits && start > 0 && count > 1 &&
      are_evenly_spaced(stamps + first, cutoffs, count, first - start)) {
    self->needed = start + count - 2;
    return true;
  }
  find_starts(windows, stamps, self->held, cutoffs, count);
  br_release(self->arena, mark);
  uint32_t longest = 0;
  row_range later = {self->held, self->held};
  for (uint32_t i = count; i-- > 0;) {
    // Cutoffs as decimals and as binary numbers may cross, but a window never moves back.
    later.start = min_size(later.start, windows[i].start);
    later.end = stamps[first + i] == stamps[first + i + 1] ? later.end : first + i + 1;
    windows[i] = later;
    longest = max_size(longest, later.end - later.start);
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
