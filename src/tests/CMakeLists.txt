# The native build: the library and its tests, under AddressSanitizer and UBSan.
option(FUZZ "Build the libFuzzer target instead of the tests; it needs Clang" OFF)

find_path(SIMDE_FOLDER simde/wasm/simd128.h)
if(NOT SIMDE_FOLDER)
  message(FATAL_ERROR "The native build needs SIMDe (on Debian, libsimde-dev). "
                      "For the wasm, run `npm run build:wasm`.")
endif()
include_directories(support)
include_directories(SYSTEM ${SIMDE_FOLDER})

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_options(-O1 -g1 ${sanitizers})
add_link_options(${sanitizers})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  # What wasm engines need too.
  add_compile_options(-msse4.2)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # The advice on unrolling is for Clang, which compiles the wasm.
  add_compile_options(-Wno-unknown-pragmas)
  # conda-forge's Emscripten puts a linker on PATH that cannot link GCC's sanitizers.
  get_filename_component(compiler_folder ${CMAKE_C_COMPILER} DIRECTORY)
  add_link_options(-B${compiler_folder})
else()
  add_compile_options(-Wno-pass-failed)
  if(FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
  endif()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(binrank OBJECT ${support_sources})
add_binrank_to(binrank)
target_link_libraries(binrank INTERFACE m $<TARGET_OBJECTS:keyed_32> $<TARGET_OBJECTS:keyed_64>)

if(FUZZ)
  add_executable(fuzz_messages fuzz_messages.c)
  target_link_libraries(fuzz_messages binrank -fsanitize=fuzzer)
  add_test(NAME fuzz_messages COMMAND fuzz_messages -seed=1 -runs=30000 -timeout=60)
  return()
endif()

file(GLOB test_sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} binrank)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
target_link_options(bounds_test PRIVATE -Wl,--wrap=partition_32,--wrap=partition_64)

# Shows that the sanitizers see inside an arena.
add_executable(misuse misuse.c)
target_link_libraries(misuse binrank)
add_test(NAME misuse_none COMMAND misuse none)
foreach(kind overrun underrun released)
  add_test(NAME misuse_${kind} COMMAND misuse ${kind})
  set_tests_properties(misuse_${kind} PROPERTIES PASS_REGULAR_EXPRESSION "use-after-poison")
endforeach()
add_test(NAME misuse_misaligned COMMAND misuse misaligned)
set_tests_properties(misuse_misaligned PROPERTIES PASS_REGULAR_EXPRESSION "misaligned address")
