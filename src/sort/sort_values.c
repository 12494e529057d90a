// Sorts values of any type as keys: by quicksort, or by a sample sort if the row is long. Long rows
// of 8 and 16 bits take a counting sort.
#include "core/arena.h"
#include "sort/distribution.h"
#include "sort/whole_rows.h"

typedef struct {
  br_arena *arena;
  dtype type;
  dtype out_type;
  bool descending;
  bool drops_nan;
  double first;  // Where the values start in the call's output.
} request;

// NaN's key is the highest, so these are at the end.
static size_t count_numbers(const void *sorted, size_t count, dtype type) {
  if (!is_floating(type)) return count;
  const int64_t infinity = key_size(type) == 8 ? 0x7ff0000000000000 : 0x7f800000;
  while (count > 0 && (key_size(type) == 8 ? ((const int64_t *)sorted)[count - 1]
                                           : ((const int32_t *)sorted)[count - 1]) > infinity) {
    count--;
  }
  return count;
}

// A sample sort, which writes each part to the call's output while it is in cache. False if it does
// not suit the keys.
static bool sort_long_row(const request *asked, void *keys, void *spare, size_t count,
                          size_t nans) {
  const dtype type = asked->type;
  const distribution *parts = BY_KEYS(type, distribute_in_place, asked->arena, keys, count, false);
  if (!parts) return false;
  const size_t all_numbers = count - nans;
  br_size_output(asked->drops_nan ? all_numbers : count);
  void *sorted = parts->gathered;
  for (size_t part = 0, done = 0; part < parts->part_count; part++) {
    const size_t length = BY_KEYS(type, gather_part, parts, part);
    const interval bounds =
        part_bounds(parts, part, number_keys(key_size(type) == 8 ? DTYPE_INT64 : DTYPE_INT32));
    BY_KEYS(type, sort_between, sorted, spare, length, bounds.lo, bounds.hi, 0);
    const size_t numbers = min_size(length, all_numbers - done);
    if (asked->descending) BY_KEYS(type, reverse_keys, sorted, numbers);
    BY_KEYS(type, from_keys, sorted, sorted, length, type);
    const size_t place = asked->descending ? all_numbers - done - numbers : done;
    br_write(0, asked->first + (double)place, numbers, sorted);
    done += numbers;
    if (numbers < length && !asked->drops_nan) {
      br_write(0, asked->first + (double)all_numbers, nans, key_address(sorted, numbers, type));
    }
  }
  return true;
}

static br_array sort_as_keys(const request *asked, void *values, size_t count, size_t width) {
  const dtype type = asked->type;
  const size_t size = key_size(type);
  char *keys = element_size(type) < size ? br_alloc(asked->arena, (double)count * size) : values;
  void *spare = br_alloc(asked->arena, (double)min_size(width, CACHED_KEYS) * size);
  const size_t nans = BY_KEYS(type, to_keys, (void *)keys, values, count, type);
  const bool is_long = width == count && count >= MIN_DISTRIBUTED;
  const bool is_sorted = is_long && BY_KEYS(type, sort_if_monotonic, keys, count);
  if (is_long && !is_sorted && sort_long_row(asked, keys, spare, count, nans)) {
    return (br_array){NULL, 0};
  }
  for (size_t start = 0; start < count; start += width) {
    void *row = keys + start * size;
    if (!is_sorted) BY_KEYS(type, sort_keys, row, spare, width);
    if (asked->descending) BY_KEYS(type, reverse_keys, row, count_numbers(row, width, type));
  }
  if (asked->drops_nan) count -= nans;
  BY_KEYS(type, from_keys, keys, (void *)keys, count, asked->out_type);
  return (br_array){keys, count};
}

INLINE size_t counter_count(dtype type) { return (size_t)1 << 8 * element_size(type); }

// Puts the values that occur in `distinct` and their counts in `counts`, and returns how many do.
static size_t count_distinct(void *distinct, uint32_t *counts, const void *values, size_t count,
                             dtype type) {
  memset(counts, 0, counter_count(type) * sizeof *counts);
  const bool bytes = element_size(type) == 1;
  if (bytes) {
    for (size_t i = 0; i < count; i++) counts[((const uint8_t *)values)[i]]++;
  } else {
    for (size_t i = 0; i < count; i++) counts[((const uint16_t *)values)[i]]++;
  }
  size_t found = 0;
  for (size_t i = 0; i < counter_count(type); i++) {
    const uint16_t value = (uint16_t)i;
    memcpy((char *)distinct + found * element_size(type), &value, sizeof value);
    counts[found] = counts[i];
    found += counts[i] != 0;
  }
  return found;
}

// Orders the distinct values, and writes each as often as it occurs. Returns how many it wrote.
static size_t sort_by_counting(const request *asked, char *out, const void *values, size_t count) {
  br_arena *arena = asked->arena;
  const dtype type = asked->type;
  void *mark = br_mark(arena);
  uint16_t *distinct = NEW_ARRAY(arena, uint16_t, counter_count(type));
  uint32_t *counts = NEW_ARRAY(arena, uint32_t, counter_count(type));
  const size_t found = count_distinct(distinct, counts, values, count, type);
  int32_t *keys = NEW_ARRAY(arena, int32_t, found);
  const size_t numbers = found - to_keys_32(keys, distinct, found, type);
  // Each key above its count. NaN's key is the highest.
  int64_t *runs = NEW_ARRAY(arena, int64_t, found);
  for (size_t i = 0; i < found; i++) runs[i] = (int64_t)keys[i] * 0x100000000 + counts[i];
  sort_keys_64(runs, NEW_ARRAY(arena, int64_t, found), found);
  if (asked->descending) reverse_keys_64(runs, numbers);
  const size_t size = element_size(asked->out_type);
  size_t written = 0;
  for (size_t i = 0; i < (asked->drops_nan ? numbers : found); i++) {
    keys[0] = (int32_t)(runs[i] >> 32);
    uint32_t bits = 0;
    from_keys_32(&bits, keys, 1, asked->out_type);
    const v128_t copies = wasm_u32x4_splat(bits * (size == 1   ? 0x1010101
                                                   : size == 2 ? 0x10001
                                                               : 1));
    char *next = out + written * size;
    written += (uint32_t)runs[i];
    for (; next < out + written * size; next += sizeof copies) wasm_v128_store(next, copies);
  }
  br_release(arena, mark);
  return written;
}

const br_array *sort_column(br_arena *arena, dtype type, void *values, const uint8_t *valid,
                            size_t count, size_t width, bool descending, bool drops_missing,
                            dtype out_type, double first) {
  const request asked = {arena, type, out_type, descending, drops_missing, first};
  if (valid && drops_missing) {
    compact(values, valid, count, element_size(type));
    count = width = count_bits(valid, 0, count);
  } else if (valid && is_floating(type)) {
    nulls_to_nan(values, valid, count, element_size(type));
  }
  br_array *result = NEW_ARRAY(arena, br_array, 1);
  if (element_size(type) > 2 || width < 2 * counter_count(type)) {
    *result = sort_as_keys(&asked, values, count, width);
    return result;
  }
  // A row is counted before it is written, but writing it overruns into the next.
  char *out = width == count ? values : br_alloc(arena, (double)count * element_size(out_type));
  *result = (br_array){out, 0};
  for (size_t start = 0; start < count; start += width) {
    result->length += sort_by_counting(&asked, out + start * element_size(out_type),
                                       element_at(values, start, type), width);
  }
  return result;
}
