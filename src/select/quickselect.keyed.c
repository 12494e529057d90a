// Quickselect for several ranks at once, partitioning back and forth between two buffers.
#include "select/quickselect.h"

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

// NOLINTNEXTLINE(misc-no-recursion): the smaller side only.
static void select_part(const part *whole) {
  part rest = *whole;
  while (rest.count > rest.rank_count * KEYS_PER_RANK) {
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

void KEYED(select_ranks)(key *out, key *keys, key *spare, size_t count, const uint32_t *ranks,
                         size_t rank_count) {
  if (count <= NETWORK_KEYS) {
    KEYED(sort_keys)(keys, spare, count);
    for (size_t i = 0; i < rank_count; i++) out[i] = keys[ranks[i]];
  } else if (rank_count > 0) {
    select_part(&(part){keys, spare, count, 0, ranks, rank_count, out, KEY_MIN, KEY_MAX,
                        MAX_BAD_PARTITIONS});
  }
}

void KEYED(select_rows)(key *out, key *keys, key *spare, size_t rows, size_t width, uint32_t rank) {
  for (size_t row = 0; row < rows; row++) {
    KEYED(select_ranks)(out + row, keys + row * width, spare, width, &rank, 1);
  }
}
