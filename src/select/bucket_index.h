// What the counting pass's two kernels share.
#ifndef BUCKET_INDEX_H
#define BUCKET_INDEX_H

#include "core/key.h"
#include "select/counting_pass.h"

INLINE v128_t buckets_of(quad keys, key origin, int shift) {
  EACH_PART(p)
  keys.part[p] = UNSIGNED_KEYS(shr)(KEYS(sub)(keys.part[p], KEYS(splat)(origin)), (uint32_t)shift);
  return KEY_BITS == 32 ? keys.part[0] : low_halves(keys.part[0], keys.part[QUAD_VECTORS - 1]);
}

#endif
