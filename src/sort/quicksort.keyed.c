// Quicksort: in place while a part is long, then back and forth between two buffers, down to a
// sorting network. A part that is in cache and evenly spread takes one radix pass instead.
#include "sort/network.h"
#include "sort/radix.h"
#include "sort/sort.h"

enum {
  // From here, a random sample and a radix pass repay what they cost to set up.
  LONG_PART = KEY_BITS == 32 ? 1024 : 256,
  SAMPLE = NETWORK_KEYS / 2 - 1,
  // Eight vectors leave registers to spare, and cost half as much for each key as sixteen.
  WINDOW = NETWORK_KEYS / 2,
  // Buckets average up to 2^FILL_BITS keys, an eighth of the window.
  FILL_BITS = KEY_BITS == 32 ? 2 : 1,
  // In place of `index_bits`, forbids a radix pass: one cannot run inside another.
  NO_RADIX = -1,
};

// NOLINTBEGIN(misc-no-recursion): the bad-partition budget bounds the depth.

// The keys, which lie from `lo` to `hi`, end up in `out`. That is `keys` or `spare`.
static void sort_part(key *out, key *keys, key *spare, size_t count, key lo, key hi,
                      int bad_allowed, int index_bits);

INLINE int bucket_shift(size_t count, key lo, key hi) {
  return shift_for(lo, hi, (int)min_size(bit_length(count - 1) - FILL_BITS, MAX_BUCKET_BITS));
}

typedef struct {
  key median;
  bool spread;  // Whether a radix pass would part most of the keys.
} sampling;

// Not inlined, to keep its buffers out of the recursion.
static __attribute__((noinline)) sampling take_sample(const key *keys, size_t count, key lo, key hi,
                                                      int index_bits) {
  key sample[NETWORK_KEYS];
  key spare[NETWORK_KEYS];
  for (size_t i = 0; i < SAMPLE; i++) sample[i] = keys[random_place(count)];
  sort_part(sample, sample, spare, SAMPLE, lo, hi, MAX_BAD_PARTITIONS, NO_RADIX);
  const int shift = bucket_shift(count, lo, hi);
  size_t steps = 0;
  size_t crowded = 0;
#pragma clang loop vectorize(disable)
  for (size_t i = 1; i < SAMPLE; i++) {
    // Keys that differ only in their index do no harm, as the stable pass leaves them in order.
    if (index_bits > 0 && (sample[i - 1] ^ sample[i]) >> index_bits == 0) continue;
    steps++;
    crowded += span_of(sample[i - 1], sample[i]) >> shift == 0;
  }
  return (sampling){sample[SAMPLE / 2], crowded * 4 < steps};
}

// A radix pass, and then a network that slides over the buckets and finishes several at a time.
static void sort_by_buckets(key *out, key *keys, key *spare, size_t count, key lo, key hi) {
  const int shift = bucket_shift(count, lo, hi);
  const uint32_t *starts = KEYED(scatter)(spare, keys, count, lo, hi, shift);
  size_t done = 0;
  while (done + WINDOW < count) {
    // The window holds all of every bucket before that of the key just past it.
    const key past = spare[done + WINDOW];
    const uint32_t *start = starts + span_of(lo >> shift, past >> shift);
    if (*start / sizeof(key) > done) {
      KEYED(sort_by_network)(out + done, spare + done, WINDOW, lo);
      done = *start / sizeof(key);
      continue;
    }
    const key low_bits = (key)(((unsigned_key)1 << shift) - 1);
    const key first = past & ~low_bits;
    const key last = past | low_bits;
    const size_t length = start[1] / sizeof(key) - done;
    if (KEYED(is_monotonic)(spare + done, length, false)) {
      if (out != spare) memcpy(out + done, spare + done, length * sizeof(key));
    } else {
      sort_part(out + done, spare + done, keys + done, length, first > lo ? first : lo,
                last < hi ? last : hi, MAX_BAD_PARTITIONS, NO_RADIX);
    }
    done += length;
  }
  KEYED(sort_by_network)(out + done, spare + done, count - done, lo);
}

static void sort_part(key *out, key *keys, key *spare, size_t count, key lo, key hi,
                      int bad_allowed, int index_bits) {
  while (count > NETWORK_KEYS || (count > 3 && !fits_network(lo, hi))) {
    if (bad_allowed <= 0) {
      const min_max seen = KEYED(scan_min_max)(keys, count);
      lo = (key)seen.lo;
      hi = (key)seen.hi;
    }
    if (lo == hi) {
      if (out != keys) memcpy(out, keys, count * sizeof(key));
      return;
    }
    const bool in_place = count > CACHED_KEYS;
    key pivot;
    if (bad_allowed <= 0 || count <= NETWORK_KEYS) {
      pivot = midpoint(lo, hi);
    } else if (count < LONG_PART) {
      pivot = KEYED(quick_pivot)(keys, count, 0);
    } else {
      const sampling sample = take_sample(keys, count, lo, hi, index_bits);
      if (sample.spread && index_bits != NO_RADIX && !in_place && fits_network(lo, hi)) {
        sort_by_buckets(out, keys, spare, count, lo, hi);
        return;
      }
      pivot = sample.median;
    }
    const key limit = limit_for(pivot, hi);
    const size_t low = in_place ? KEYED(partition_in_place)(keys, spare, count, limit)
                                : KEYED(partition)(spare, keys, count, limit);
    key *parted = in_place ? keys : spare;
    spare = in_place ? spare : keys;
    // An even split earns the samples another try, as only they lead to the radix pass.
    bad_allowed = is_unbalanced(low, count) ? bad_allowed - 1 : bad_allowed > 0 ? bad_allowed : 1;
    sort_part(out, parted, spare, low, lo, limit, bad_allowed, index_bits);
    out += low;
    keys = parted + low;
    spare += in_place ? 0 : low;
    count -= low;
    lo = limit + 1;
  }
  KEYED(sort_by_network)(out, keys, count, lo);
}

// NOLINTEND(misc-no-recursion)

void KEYED(sort_between)(key *keys, key *spare, size_t count, int64_t lo, int64_t hi,
                         int index_bits) {
  if (count > NETWORK_KEYS && KEYED(sort_if_monotonic)(keys, count)) return;
  sort_part(keys, keys, spare, count, (key)lo, (key)hi, MAX_BAD_PARTITIONS, index_bits);
}

void KEYED(sort_keys)(key *keys, key *spare, size_t count) {
  if (count <= (KEY_BITS == 32 ? NETWORK_KEYS : 3)) {
    KEYED(sort_by_network)(keys, keys, count, KEY_MIN);
    return;
  }
  // The radix pass needs tight bounds, and so does the network for 64 bits. A longer sort gets them
  // from its pivots.
  const bool scans = (KEY_BITS == 64 || count >= LONG_PART) && count <= CACHED_KEYS;
  const min_max seen = scans ? KEYED(scan_min_max)(keys, count) : (min_max){KEY_MIN, KEY_MAX, 0};
  KEYED(sort_between)(keys, spare, count, seen.lo, seen.hi, 0);
}
