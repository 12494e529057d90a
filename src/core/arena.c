// An arena is a stack of buffers in a chain of blocks from the heap. Calls that overlap, across an
// `await` or through an accessor, each have their own.
#include "core/arena.h"

#include <stdlib.h>
#include <string.h>
#include <wasm_simd128.h>

#if IS_SANITIZED
#include <sanitizer/asan_interface.h>
enum { GAP = 64 };
static void forbid(void *start, size_t bytes) { __asan_poison_memory_region(start, bytes); }
// Junk makes a byte that was never written show in a result.
static void allow(void *start, size_t bytes) {
  __asan_unpoison_memory_region(start, bytes);
  memset(start, 0xa5, bytes);
}
#else
enum { GAP = 0 };
#define forbid(start, bytes) ((void)0)
#define allow(start, bytes) ((void)0)
#endif

enum {
  LINE = 64,
  // Holds all that an ordinary call needs. Pages cost nothing until they are touched.
  MIN_BLOCK = 1 << 18,
  // An engine leaves wasm for a memset, which takes as long as clearing so many bytes.
  MAX_CLEARED_BY_LOOP = 1024,
};

// Past this, addresses would reach JavaScript as negative numbers.
#define MAX_BYTES 0x1p31

typedef struct block {
  struct block *earlier;
  char *end;
} block;

struct br_arena {
  block first;
  block *last;
  char *top;
  size_t bytes;
  br_arena *first_child;
  br_arena *next_sibling;
};

static char *aligned(char *address) { return address + -(uintptr_t)address % LINE; }

__attribute__((noinline)) static block *new_block(size_t header, size_t room, size_t held) {
  const size_t size = header + LINE + room;
  block *fresh = malloc(size);
  if (!fresh) br_fail(FAULT_OUT_OF_MEMORY, ROLE_VALUES, (double)held + (double)size);
  *fresh = (block){NULL, (char *)fresh + size};
  forbid((char *)fresh + header, LINE + room);
  return fresh;
}

br_arena *new_arena(void) {
  br_arena *arena = (br_arena *)new_block(sizeof *arena, MIN_BLOCK, 0);
  arena->last = &arena->first;
  arena->top = aligned((char *)(arena + 1));
  arena->bytes = 0;
  arena->first_child = NULL;
  return arena;
}

br_arena *new_child_arena(br_arena *parent) {
  br_arena *child = new_arena();
  child->next_sibling = parent->first_child;
  parent->first_child = child;
  return child;
}

void empty_arena(br_arena *arena) {  // NOLINT(misc-no-recursion): as deep as arenas nest.
  while (arena->first_child) {
    br_arena *child = arena->first_child;
    arena->first_child = child->next_sibling;
    br_free_arena(child);
  }
  br_release(arena, aligned((char *)(arena + 1)));
}

void br_free_arena(br_arena *arena) {  // NOLINT(misc-no-recursion)
  empty_arena(arena);
  free(arena);
}

double arena_bytes(const br_arena *arena) { return (double)arena->bytes; }

void reserve_bytes(const br_arena *arena, double bytes) {
  const double needed = (double)arena->bytes + bytes;
  if (!(bytes >= 0 && needed < MAX_BYTES)) br_fail(FAULT_OUT_OF_MEMORY, ROLE_VALUES, needed);
}

__attribute__((noinline)) static void add_block(br_arena *arena, uint64_t least) {
  reserve_bytes(arena, (double)least);
  block *fresh =
      new_block(sizeof(block), least > MIN_BLOCK ? (size_t)least : MIN_BLOCK, arena->bytes);
  fresh->earlier = arena->last;
  arena->last = fresh;
  arena->top = aligned((char *)(fresh + 1));
  arena->bytes += (size_t)(fresh->end - (char *)fresh);
}

void *alloc_bytes(br_arena *arena, uint64_t bytes) {
  const uint64_t taken = (bytes + PADDING + GAP + LINE - 1) / LINE * LINE;
  if (taken > (size_t)(arena->last->end - arena->top)) add_block(arena, taken);
  char *buffer = arena->top;
  arena->top += taken;
  allow(buffer, (size_t)bytes + PADDING);
  return buffer;
}

void *br_alloc(br_arena *arena, double bytes) { return alloc_bytes(arena, whole_bytes(bytes)); }

uint64_t whole_bytes(double bytes) {
  return bytes >= 0 && bytes < 0x1p62 ? (uint64_t)(int64_t)bytes : (uint64_t)1 << 62;
}

void *alloc_zeroed(br_arena *arena, uint64_t bytes) {
  char *buffer = alloc_bytes(arena, bytes);
  if (bytes > MAX_CLEARED_BY_LOOP) return memset(buffer, 0, (size_t)bytes);
  // Being volatile keeps the compiler from turning this into a memset.
  for (size_t i = 0; i < (size_t)bytes; i += LINE) {
    for (size_t j = 0; j < LINE; j += sizeof(v128_t))
      *(volatile v128_t *)(buffer + i + j) = wasm_i32x4_splat(0);
  }
  return buffer;
}

void *alloc_copy(br_arena *arena, const void *bytes, size_t count) {
  return memcpy(alloc_bytes(arena, count), bytes, count);
}

void *br_mark(const br_arena *arena) { return arena->top; }

void br_release(br_arena *arena, void *mark) {
  const uintptr_t place = (uintptr_t)mark;
  while (place <= (uintptr_t)arena->last || place > (uintptr_t)arena->last->end) {
    block *spent = arena->last;
    arena->last = spent->earlier;
    arena->bytes -= (size_t)(spent->end - (char *)spent);
    free(spent);
  }
  arena->top = mark;
  forbid(mark, (size_t)(arena->last->end - arena->top));
}

void fill_bytes(void *bytes, int value, size_t count) { memset(bytes, value, count); }
