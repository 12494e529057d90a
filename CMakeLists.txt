cmake_minimum_required(VERSION 3.20)
project(binrank C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# clang-tidy cannot read response files.
set(CMAKE_C_USE_RESPONSE_FILE_FOR_INCLUDES OFF)

include_directories(src)
# Kernels reread one buffer as several types. Fused or reordered arithmetic would change results.
add_compile_options(-fno-strict-aliasing -ffp-contract=off -ffile-prefix-map=${CMAKE_SOURCE_DIR}=.
                    -Wall -Wextra -Werror)

file(GLOB plain_sources CONFIGURE_DEPENDS src/*/*.c)
list(FILTER plain_sources EXCLUDE REGEX "/src/tests/[^/]*$|\\.keyed\\.c$")
file(GLOB keyed_sources CONFIGURE_DEPENDS src/*/*.keyed.c)

# Compiles the library into a target, with the options that are in force here.
function(add_binrank_to target)
  target_sources(${target} PRIVATE ${plain_sources})
  foreach(bits 32 64)
    add_library(keyed_${bits} OBJECT ${keyed_sources})
    target_compile_definitions(keyed_${bits} PRIVATE KEY_BITS=${bits})
    target_link_libraries(${target} PRIVATE keyed_${bits})
  endforeach()
endfunction()

if(NOT EMSCRIPTEN)
  enable_testing()
  add_subdirectory(src/tests)
  return()
endif()

if(NOT EMSCRIPTEN_VERSION VERSION_EQUAL 4.0.9)
  message(WARNING "This is not Emscripten 4.0.9: its wasm will differ from CI's.")
endif()

# Hot loops ask for unrolling themselves; doing so everywhere only adds download size.
add_compile_options(-O2 -fno-unroll-loops -msimd128 -mbulk-memory -mnontrapping-fptoint)
# These files set work up, or spell out their vector loops. For speed, the compiler would copy and
# vectorise loops in them that run a few times a call.
set(setup_sources src/core/batch.c src/core/call.c src/core/lanes.c src/core/map.c
    src/core/message.c src/core/pair_table.c src/core/reduction.c src/core/thresholds.keyed.c
    src/group/group_quantiles.c src/group/summary.c src/group/value_counts.c src/histogram/axis.c
    src/histogram/bin_rules.c src/histogram/cache.c src/histogram/fixed_width.c
    src/histogram/histogram.c src/histogram/nice_edges.c src/histogram/powers.c src/parallel/plans.c
    src/rolling/rolling.c src/rolling/rolling_quantiles.c src/rolling/short_windows.c
    src/rolling/windows.c src/search/bin_mapper.c src/search/locate_lookup.keyed.c
    src/select/counting_messages.c src/select/counting_pass.c src/select/exact_sum.c
    src/select/floyd_rivest.c src/select/quantile_ranks.c src/select/radix_select.c
    src/select/select_rows.c src/select/selection.c src/select/selector.c src/select/targets.c
    src/select/top_k.c src/select/weight_histogram.c src/select/weighted_targets.c
    src/sort/sort_rows.c src/sort/sort_values.c)
set_source_files_properties(${setup_sources} PROPERTIES COMPILE_OPTIONS -Os)
add_executable(binrank)
add_binrank_to(binrank)
set_target_properties(binrank PROPERTIES SUFFIX .wasm)

# Untouched memory is free, while the first growth makes V8 check for detached buffers in every
# typed-array loop of the process; so ordinary calls fit the initial heap.
target_link_options(binrank PRIVATE -O1 --profiling-funcs --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                    -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=48MB -sSTACK_SIZE=131072 -sMALLOC=emmalloc
                    -Wl,--stack-first,--export-dynamic,-Map=binrank.map)

# conda-forge's Emscripten fails to link above -O1, so wasm-opt runs as a separate step.
foreach(root LLVM_ROOT BINARYEN_ROOT)
  execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config${EMCC_SUFFIX} ${root}
                  OUTPUT_VARIABLE ${root} OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(TO_CMAKE_PATH "${${root}}" ${root})
endforeach()
set(features --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int)
# The stack is at the bottom of memory and never that deep, which lets constant offsets move into
# loads and stores. A kernel compresses better next to its twin of the other width, and without
# hints of alignment.
add_custom_command(TARGET binrank POST_BUILD
                   COMMAND ${BINARYEN_ROOT}/bin/wasm-opt binrank.wasm -o optimized.wasm ${features}
                           --low-memory-unused -O3 --dealign --reorder-functions-by-name
                           --strip-target-features)

# For scripts/wasm/, which cuts the module into parts.
file(GENERATE OUTPUT toolchain.json CONTENT "{
  \"LLVM_ROOT\": \"${LLVM_ROOT}\",
  \"BINARYEN_ROOT\": \"${BINARYEN_ROOT}\",
  \"features\": \"${features}\",
  \"objects\": \"$<TARGET_OBJECTS:binrank>;$<TARGET_OBJECTS:keyed_32>;$<TARGET_OBJECTS:keyed_64>\"
}")
