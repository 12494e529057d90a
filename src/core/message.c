#include "core/message.h"

enum { LONGEST_NUMBER = 10, CHECKSUM_BYTES = sizeof(uint64_t) };

// Gives the place for up to `count` more bytes.
static uint8_t *room_for(writer *to, size_t count) {
  if (count > to->capacity - to->length || !to->bytes) {
    const double capacity = 2.0 * (double)to->length + (double)count + 256;
    uint8_t *larger = br_alloc(to->arena, capacity);
    if (to->bytes) memcpy(larger, to->bytes, to->length);
    to->bytes = larger;
    to->capacity = (size_t)capacity;
  }
  return to->bytes + to->length;
}

// Seven bits a byte, with the top bit set in all but the last.
INLINE uint8_t *encode(uint8_t *place, uint64_t number) {
  for (; number >= 128; number >>= 7) *place++ = (uint8_t)(number | 128);
  *place++ = (uint8_t)number;
  return place;
}

void put_number(writer *to, uint64_t number) {
  const uint8_t *end = encode(room_for(to, LONGEST_NUMBER), number);
  to->length = (size_t)(end - to->bytes);
}

void put_bytes(writer *to, const void *bytes, size_t count) {
  if (count > 0) memcpy(room_for(to, count), bytes, count);
  to->length += count;
}

void put_interval(writer *to, interval keys) { put_bytes(to, &keys, sizeof keys); }

void put_counts(writer *to, const uint64_t *counts, size_t count) {
  uint64_t last = 0;
  for (size_t i = 0; i < count;) {
    uint8_t *place = room_for(to, (size_t)BLOCK * LONGEST_NUMBER);
    for (size_t items = 0; items < BLOCK && i < count; items++) {
      const uint64_t rise = counts[i] - last;
      last = counts[i++];
      // The sign goes to the lowest bit, so that a small fall is a small number too.
      place = encode(place, rise << 1 ^ -(rise >> 63));
      if (rise != 0) continue;
      const size_t start = i;
      while (i < count && counts[i] == last) i++;
      place = encode(place, i - start);
    }
    to->length = (size_t)(place - to->bytes);
  }
}

// Each step is reversible, so a change within one word always changes the result.
INLINE uint64_t absorb(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 29;
}

uint64_t hash_bytes(const uint8_t *bytes, size_t count) {
  // Four at a time, since one would wait for its own multiplications.
  uint64_t lanes[4] = {count, 1, 2, 3};
  uint64_t words[4];
  for (; count >= sizeof words; bytes += sizeof words, count -= sizeof words) {
    memcpy(words, bytes, sizeof words);
    UNROLL for (size_t j = 0; j < 4; j++) lanes[j] = absorb(lanes[j], words[j]);
  }
  memset(words, 0, sizeof words);
  memcpy(words, bytes, count);
  uint64_t hash = 0;
  for (size_t j = 0; j < 4; j++) hash = absorb(hash, absorb(lanes[j], words[j]));
  return hash;
}

br_array *seal(writer *to) {
  const uint64_t checksum = hash_bytes(to->bytes, to->length);
  put_bytes(to, &checksum, sizeof checksum);
  const br_array message = {to->bytes, to->length};
  return alloc_copy(to->arena, &message, sizeof message);
}

reader unseal(const uint8_t *bytes, size_t count) {
  expect(count >= CHECKSUM_BYTES);
  count -= CHECKSUM_BYTES;
  const uint64_t checksum = hash_bytes(bytes, count);
  expect(memcmp(bytes + count, &checksum, sizeof checksum) == 0);
  return (reader){bytes, bytes + count};
}

uint64_t take_number(reader *from, uint64_t most) {
  uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    expect(from->next < from->end && shift < 64);
    const uint8_t byte = *from->next++;
    number |= (uint64_t)(byte & 127) << shift;
    if (byte < 128) break;
  }
  expect(number <= most);
  return number;
}

const void *take_bytes(reader *from, size_t count, size_t size) {
  expect(count <= bytes_left(from) / size);
  const uint8_t *bytes = from->next;
  from->next += count * size;
  return bytes;
}

void take_into(reader *from, void *target, size_t bytes) {
  memcpy(target, take_bytes(from, bytes, 1), bytes);
}

interval take_interval(reader *from, dtype type) {
  interval keys;
  take_into(from, &keys, sizeof keys);
  if (keys.lo > keys.hi) return NO_KEYS;
  expect(key_size(type) == 8 || (keys.lo == (int32_t)keys.lo && keys.hi == (int32_t)keys.hi));
  return keys;
}

uint64_t take_counts(reader *from, uint64_t *counts, size_t count, uint64_t most) {
  uint64_t sum = 0;
  uint64_t amount = 0;
  size_t repeats = 0;
  for (size_t i = 0; i < count; i++) {
    if (repeats > 0) {
      repeats--;
    } else {
      const uint64_t rise = take_number(from, UINT64_MAX);
      amount += rise >> 1 ^ -(rise & 1);
      if (rise == 0) repeats = (size_t)take_number(from, count - 1 - i);
      // Passing over zeros keeps the merging of a sparse partial quick.
      if (amount == 0) {
        i += repeats;
        repeats = 0;
      }
    }
    expect(most == UINT64_MAX || amount <= most - sum);
    sum += amount;
    counts[i] += amount;
  }
  return sum;
}
