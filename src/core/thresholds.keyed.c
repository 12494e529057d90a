// Brings edges of any type into the values' key space by directed rounding. After that, every
// comparison across types is an exact comparison of keys.
#include "core/key.h"

// Wide enough for every int64 and uint64, and one more.
__extension__ typedef __int128 whole;

INLINE bool real_threshold(key *out, double edge, bool strict) {
  const real near = (real)edge;
  *out = real_to_key(near) + (near < edge || (strict && near == edge));
  return *out <= INFINITY_KEY;
}

INLINE bool whole_threshold(key *out, whole edge, dtype type) {
  if (has_flipped_keys(type)) edge += KEY_MIN;
  *out = edge < KEY_MIN ? KEY_MIN : (key)edge;
  return edge <= KEY_MAX;
}

// `edge` is whole, and within [-2^63, 2^64).
INLINE whole to_whole(double edge) {
  return edge < 0 ? (whole)(int64_t)edge : (whole)(uint64_t)edge;
}

static __attribute__((noinline)) bool round_to_whole(key *out, dtype type, double edge,
                                                     bool strict) {
  if (!(edge < 0x1p64)) return false;
  const double up = ceil(edge < -0x1p63 ? -0x1p63 : edge);
  return whole_threshold(out, to_whole(up) + (strict && up == edge), type);
}

INLINE bool from_double(key *out, dtype type, double edge, bool strict) {
  return is_floating(type) ? real_threshold(out, edge, strict)
                           : round_to_whole(out, type, edge, strict);
}

INLINE bool from_integer(key *out, dtype type, whole edge, bool strict) {
  if (!is_floating(type)) return whole_threshold(out, edge + strict, type);
  const double near = edge < 0 ? (double)(int64_t)edge : (double)(uint64_t)edge;
  // No float lies between the edge and its nearest double.
  return real_threshold(out, near, near < 0x1p64 && to_whole(near) < edge + strict);
}

INLINE bool share_keys(dtype a, dtype b) {
  return (element_size(a) == 8) == (element_size(b) == 8) && is_floating(a) == is_floating(b) &&
         has_flipped_keys(a) == has_flipped_keys(b);
}

static size_t from_own_keys(key *thresholds, const void *edges, size_t count, dtype type,
                            bool strict) {
  KEYED(to_keys)(thresholds, edges, count, type);
  const key last = (is_floating(type) ? INFINITY_KEY : KEY_MAX) - strict;
  while (count > 0 && thresholds[count - 1] > last) count--;
  for (size_t i = 0; strict && i < count; i += LANES) {
    wasm_v128_store(thresholds + i, KEYS(add)(wasm_v128_load(thresholds + i), KEYS(splat)(1)));
  }
  return count;
}

size_t KEYED(to_thresholds)(key *thresholds, dtype type, const void *edges, size_t count,
                            dtype edge_type, bool strict) {
  if (share_keys(type, edge_type))
    return from_own_keys(thresholds, edges, count, edge_type, strict);
  size_t written = 0;
  if (edge_type == DTYPE_INT64 || edge_type == DTYPE_UINT64) {
    for (size_t i = 0; i < count; i++) {
      const whole edge = edge_type == DTYPE_INT64 ? (whole)((const int64_t *)edges)[i]
                                                  : (whole)((const uint64_t *)edges)[i];
      written += from_integer(thresholds + written, type, edge, strict);
    }
    return written;
  }
  double block[PADDED_BLOCK];
  for (size_t start = 0; start < count; start += BLOCK) {
    const size_t length = min_size(BLOCK, count - start);
    to_float64(block, element_at(edges, start, edge_type), length, edge_type);
    for (size_t i = 0; i < length; i++) {
      written += from_double(thresholds + written, type, block[i], strict);
    }
  }
  return written;
}

bool KEYED(threshold_of)(int64_t *out, dtype type, bound edge, bool strict) {
  key found = 0;
  bool reached;
  if (edge.rest == 0 || is_floating(type) || fabs(edge.nearest) > 0x1p64) {
    // No float lies between the edge and its nearest double.
    reached = from_double(&found, type, edge.nearest, edge.rest == 0 ? strict : edge.rest > 0);
  } else {
    const whole exact = 2 * to_whole(fmax(edge.nearest / 2, -0x1p63)) + (int64_t)edge.rest;
    reached = whole_threshold(&found, exact + strict, type);
  }
  *out = found;
  return reached;
}

interval KEYED(keys_between)(dtype type, bound lo, bool holds_lo, bound hi, bool holds_hi) {
  int64_t first;
  int64_t past;
  if (!KEYED(threshold_of)(&first, type, lo, !holds_lo)) return NO_KEYS;
  if (!KEYED(threshold_of)(&past, type, hi, holds_hi)) {
    return (interval){first, is_floating(type) ? INFINITY_KEY : KEY_MAX};
  }
  return first < past ? (interval){first, past - 1} : NO_KEYS;
}
