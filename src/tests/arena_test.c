#include "core/arena.h"

#include <math.h>
#include <string.h>

#include "harness.h"

static void buffers_are_aligned_and_keep_their_bytes(br_arena *arena) {
  static const size_t sizes[] = {0, 1, 63, 64, 1000, 200000, 200000, 3, 1 << 20, 5};
  enum { COUNT = sizeof sizes / sizeof *sizes };
  uint8_t *buffers[COUNT];
  for (int i = 0; i < COUNT; i++) {
    buffers[i] = memset(NEW_ARRAY(arena, uint8_t, sizes[i]), i, sizes[i] + PADDING);
    CHECK((uintptr_t)buffers[i] % 64 == 0);
  }
  for (int i = 0; i < COUNT; i++) {
    for (size_t j = 0; j < sizes[i] + PADDING; j++) CHECK(buffers[i][j] == i);
  }
}

static void releasing_gives_blocks_back(br_arena *arena) {
  const double before = arena_bytes(arena);
  void *mark = br_mark(arena);
  for (int i = 0; i < 3; i++) br_alloc(arena, 1 << 20);
  CHECK(arena_bytes(arena) >= before + (3 << 20));
  br_release(arena, mark);
  CHECK(arena_bytes(arena) == before && br_mark(arena) == mark);
}

typedef struct request {
  br_arena *arena;
  double bytes;
} request;

static void allocate(void *context) {
  const request *wanted = context;
  br_alloc(wanted->arena, wanted->bytes);
}

static void impossible_sizes_fail_and_leave_it_usable(br_arena *arena) {
  const double sizes[] = {0x1p31, 0x1p32 + 8, 0x1p64, INFINITY, NAN, -1};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    DESCRIBE("%g bytes", sizes[i]);
    CHECK(fails(allocate, &(request){arena, sizes[i]}));
    CHECK(last_failure.what == FAULT_OUT_OF_MEMORY);
    CHECK(!fails(allocate, &(request){arena, 8}));
  }
}

int main(void) {
  br_arena *arena = new_arena();
  buffers_are_aligned_and_keep_their_bytes(arena);
  releasing_gives_blocks_back(arena);
  impossible_sizes_fail_and_leave_it_usable(arena);
  br_free_arena(arena);
}
