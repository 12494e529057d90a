// The whole operation: reads the chunks of an Arrow column of strings, and writes their codes.
#include "core/call.h"
#include "group/string_dictionary.h"

// The text of a batch stays in cache, unless a single string is longer.
enum { MAX_BATCH_BYTES = 1 << 20, VIEW_BYTES = 16 };

// As br_encode_strings describes it.
typedef struct {
  double rows, held, entries, present, buffer_count;
  double buffers[];
} chunk;

typedef struct {
  br_arena *arena;
  const double *lengths;  // Of each column.
  byte_span *copies;      // Of each column that views point into, once it has been read.
  size_t entry_bytes;
  uint32_t *entries;
  byte_span text;  // What a batch of offsets points into.
  size_t text_room;
} string_reader;

static void read_bytes(void *out, double column, double first, size_t count) {
  if (count > 0) br_read(ROLES + (uint32_t)column, first, count, out, NULL);
}

// A view may point anywhere, so its buffers are copied whole.
static const byte_span *read_buffers(const string_reader *self, const chunk *of) {
  byte_span *buffers = NEW_ARRAY(self->arena, byte_span, of->buffer_count);
  for (size_t i = 0; i < (size_t)of->buffer_count; i++) {
    const size_t column = (size_t)of->buffers[i];
    if (!self->copies[column].bytes) {
      uint8_t *bytes = br_alloc(self->arena, self->lengths[column]);
      self->copies[column] = (byte_span){bytes, (uint32_t)self->lengths[column]};
      read_bytes(bytes, of->buffers[i], 0, self->copies[column].length);
    }
    buffers[i] = self->copies[column];
  }
  return buffers;
}

static double offset_at(const string_reader *self, size_t index) {
  return (double)key_at(self->entries, index, self->entry_bytes == 8 ? DTYPE_INT64 : DTYPE_INT32);
}

// Reads the text of up to `count` strings. Returns how many, or 0 if they lie outside their buffer.
static size_t read_text(string_reader *self, double column, size_t count) {
  const double first = offset_at(self, 0);
  while (count > 1 && offset_at(self, count) - first > MAX_BATCH_BYTES) count /= 2;
  const double size = offset_at(self, count) - first;
  if (first < 0 || size < 0 || first + size > self->lengths[(size_t)column]) return 0;
  if (size >= (double)self->text_room) {
    const double room = fmax(size, 2 * (double)self->text_room);
    self->text.bytes = br_alloc(self->arena, room);
    self->text_room = (size_t)room + 1;
  }
  self->text.length = (uint32_t)size;
  read_bytes((uint8_t *)self->text.bytes, column, first, self->text.length);
  return count;
}

int32_t br_encode_strings(br_call *call, const double *layout, size_t column_count,
                          size_t entry_bytes, uint32_t seed) {
  br_arena *arena = call->arena;
  const size_t length = (size_t)call->length;
  const size_t capacity = min_size(BATCH, length);
  const bool are_views = entry_bytes == VIEW_BYTES;
  string_reader reader = {.arena = arena,
                          .lengths = layout,
                          .copies = NEW_ZEROED(arena, byte_span, column_count),
                          .entry_bytes = entry_bytes,
                          .entries = br_alloc(arena, (double)((capacity + 1) * entry_bytes))};
  string_dictionary *dictionary = new_string_dictionary(arena, length, seed);
  int32_t *codes = NEW_ARRAY(arena, int32_t, capacity);
  uint8_t *present = NEW_ARRAY(arena, uint8_t, capacity);
  int32_t known = 0;
  const chunk *own = (const chunk *)(layout + column_count);
  for (size_t row = 0; row < length;
       own = (const chunk *)(own->buffers + (size_t)own->buffer_count)) {
    const string_batch batch = {reader.entries, entry_bytes / 4,
                                are_views ? read_buffers(&reader, own) : &reader.text,
                                (size_t)own->buffer_count};
    const size_t held = (size_t)own->held;
    for (size_t start = 0, count; start < (size_t)own->rows; start += count, row += count) {
      count = min_size(capacity, (start < held ? held : (size_t)own->rows) - start);
      if (start < held) {
        read_bytes(reader.entries, own->entries, (double)start * (double)entry_bytes,
                   (count + !are_views) * entry_bytes);
        if (!are_views && (count = read_text(&reader, own->buffers[0], count)) == 0) return -1;
        if (own->present >= 0) read_bytes(present, own->present, (double)start, count);
        known = encode_strings(dictionary, codes, own->present >= 0 ? present : NULL, batch, count);
        if (known < 0) return -1;
        if (known >= MAX_GROUPS) br_fail(FAULT_TOO_MANY_GROUPS, ROLE_VALUES, 0);
      } else {
        memset(codes, -1, count * sizeof *codes);
      }
      br_write(0, (double)row, count, codes);
    }
  }
  return known;
}
