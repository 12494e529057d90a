// Quickselect for several ranks at once, partitioning back and forth between two buffers. As in
// introselect, too many bad pivots bring a safe rule: halving the range of keys. A part that has
// one rank left, or two neighbours, tries bucket select first.
#include "select/quickselect.h"

#include "select/bucket_select.h"
#include "sort/network.h"
#include "sort/sort.h"

// With a rank among every so many keys, nearly all of them would be sorted anyway.
enum { KEYS_PER_RANK = NETWORK_KEYS };

// A part of the keys, and the ranks that fall in it.
typedef struct {
  key *keys;
  key *spare;
  size_t count;
  uint32_t offset;  // The rank of its smallest key.
  const uint32_t *ranks;
  size_t rank_count;
  key *out;
  key lo;
  key hi;
  int bad_allowed;
} part;

// Cuts the keys up to `limit` off the part, and returns them.
INLINE part split(part *high, key limit) {
  const size_t count = KEYED(partition)(high->spare, high->keys, high->count, limit);
  size_t rank_count = 0;
  while (rank_count < high->rank_count && high->ranks[rank_count] - high->offset < count) {
    rank_count++;
  }
  const part low = {high->spare, high->keys,
                    count,       high->offset,
                    high->ranks, rank_count,
                    high->out,   high->lo,
                    limit,       high->bad_allowed - is_unbalanced(count, high->count)};
  *high = (part){low.keys + count,
                 low.spare + count,
                 high->count - count,
                 low.offset + count,
                 low.ranks + rank_count,
                 high->rank_count - rank_count,
                 low.out + rank_count,
                 limit + 1,
                 high->hi,
                 low.bad_allowed};
  return low;
}

// Whether it seeks one rank, or two neighbours as an interpolated quantile does.
INLINE bool has_one_place(const part *rest) {
  return rest->ranks[rest->rank_count - 1] - rest->ranks[0] <= 1;
}

// Drops values on both sides of that place, by a step of bucket select. False if it dropped none.
static bool shrink(part *rest, bool floating) {
  const rank_range wanted = {rest->ranks[0] - rest->offset,
                             rest->ranks[rest->rank_count - 1] - rest->offset + 1};
  if (rest->count < MIN_BUCKETED) return false;
  key *taken = rest->spare;
  const rank_range found =
      take_wanted_buckets(taken, rest->keys, rest->count, wanted, WIDE_TYPE(floating));
  if (found.end == 0) return false;
  rest->spare = rest->keys;
  rest->keys = taken;
  rest->count = found.end - found.start;
  rest->offset += found.start;
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): the smaller side only.
static void select_part(const part *whole) {
  bool buckets_help = true;
  part rest = *whole;
  while (rest.count > rest.rank_count * KEYS_PER_RANK) {
    if (buckets_help && has_one_place(&rest)) {
      buckets_help = shrink(&rest, false);
      continue;
    }
    if (rest.bad_allowed <= 0) {
      const min_max seen = KEYED(scan_min_max)(rest.keys, rest.count);
      rest.lo = (key)seen.lo;
      rest.hi = (key)seen.hi;
    }
    if (rest.lo == rest.hi) break;
    // After a good split the ranks are near one end, and a pivot near that end leaves less.
    const size_t near = rest.count / 6;
    const int lean = (rest.ranks[0] - rest.offset > rest.count - near) -
                     (rest.ranks[rest.rank_count - 1] - rest.offset < near);
    const key pivot = rest.bad_allowed > 0 ? KEYED(quick_pivot)(rest.keys, rest.count, lean)
                                           : midpoint(rest.lo, rest.hi);
    const part low = split(&rest, limit_for(pivot, rest.hi));
    if (low.rank_count == 0) continue;
    if (rest.rank_count > 0) {
      const bool low_is_smaller = low.count < rest.count;
      const part smaller = low_is_smaller ? low : rest;
      select_part(&smaller);
      if (low_is_smaller) continue;
    }
    rest = low;
  }
  if (rest.count <= NETWORK_KEYS && fits_network(rest.lo, rest.hi)) {
    KEYED(sort_by_network)(rest.keys, rest.keys, rest.count, rest.lo);
  } else if (rest.lo != rest.hi) {
    KEYED(sort_keys)(rest.keys, rest.spare, rest.count);
  }
  for (size_t i = 0; i < rest.rank_count; i++) rest.out[i] = rest.keys[rest.ranks[i] - rest.offset];
}

void KEYED(select_in_rows)(key *out, key *rows, key *spare, size_t row_count, size_t width,
                           const uint32_t *ranks, size_t rank_count, bool are_floats) {
  for (key *row = rows; row_count > 0; row_count--, row += width, out += rank_count) {
    if (!are_floats && width <= NETWORK_KEYS) {
      KEYED(sort_keys)(row, spare, width);
#pragma clang loop vectorize(disable)
      for (size_t i = 0; i < rank_count; i++) out[i] = row[ranks[i]];
    } else if (rank_count > 0) {
      part rest = {row,        spare, width,   0,       ranks,
                   rank_count, out,   KEY_MIN, KEY_MAX, MAX_BAD_PARTITIONS};
      if (are_floats) {
        while (shrink(&rest, true)) continue;
        KEYED(to_keys)(rest.keys, rest.keys, rest.count, WIDE_TYPE(true));
      }
      select_part(&rest);
    }
  }
}

void KEYED(select_ranks)(key *out, key *keys, key *spare, size_t count, const uint32_t *ranks,
                         size_t rank_count) {
  KEYED(select_in_rows)(out, keys, spare, 1, count, ranks, rank_count, false);
}
