// Touches an arena's buffer in the way that the argument names. All but "none" must be reported.
#include <string.h>

#include "core/arena.h"

enum { BYTES = 64 };

int main(int count, char **arguments) {
  const char *kind = arguments[count - 1];
  br_arena *arena = new_arena();
  br_alloc(arena, BYTES);
  void *mark = br_mark(arena);
  volatile char *buffer = br_alloc(arena, BYTES);
  br_alloc(arena, BYTES);

  buffer[0] = buffer[BYTES + PADDING - 1];
  if (strcmp(kind, "overrun") == 0) buffer[BYTES + PADDING] = 0;
  if (strcmp(kind, "underrun") == 0) buffer[-1] = 0;
  if (strcmp(kind, "misaligned") == 0) *(int32_t *)(buffer + 1) = 0;
  br_release(arena, mark);
  if (strcmp(kind, "released") == 0) buffer[0] = 0;
  br_free_arena(arena);
}
