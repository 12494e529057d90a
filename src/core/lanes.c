// What lanes.h does not inline, and the swizzle tables, which are made at start-up.
#include "core/lanes.h"

interval number_keys(dtype type) {
  const size_t size = element_size(type);
  if (is_floating(type)) {
    const int64_t infinity = size == 8 ? 0x7ff0000000000000 : 0x7f800000;
    return (interval){-infinity, infinity};
  }
  if (size >= 4)
    return size == 8 ? (interval){INT64_MIN, INT64_MAX} : (interval){INT32_MIN, INT32_MAX};
  return (interval){lowest_narrow(type),
                    lowest_narrow(type) + (size == 1 ? UINT8_MAX : UINT16_MAX)};
}

v128_t chosen_first_orders[4][16];

__attribute__((constructor)) static void make_orders(void) {
  for (unsigned log_size = 0; log_size < 4; log_size++) {
    const unsigned size = 1U << log_size;
    const unsigned lanes = size == 8 ? 2 : 4;
    for (unsigned chosen = 0; chosen < 16; chosen++) {
      uint8_t *order = (uint8_t *)&chosen_first_orders[log_size][chosen];
      unsigned front = 0;
      unsigned back = (unsigned)__builtin_popcount(chosen % (1U << lanes));
#pragma clang loop unroll(disable) vectorize(disable)
      for (unsigned lane = 0; lane < lanes; lane++) {
        const unsigned place = chosen >> lane & 1 ? front++ : back++;
        for (unsigned b = 0; b < size; b++) order[place * size + b] = (uint8_t)(lane * size + b);
      }
    }
  }
}
