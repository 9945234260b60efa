# As a C programmer would build it: for this processor, and multiplies and adds may fuse.
function(bench_peer name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_compile_options(${name} PRIVATE -O3 -march=native -fno-math-errno)
  set_target_properties(${name} PROPERTIES C_EXTENSIONS ON)
  target_link_libraries(${name} PRIVATE mm::cglm m)
endfunction()

# Each peer is built in two ways, and the faster counts.
foreach(wave sin sinf)
  bench_peer(bench_twins_${wave} twins.c WAVE=${wave})
endforeach()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  foreach(store store stream)
    bench_peer(bench_vectorised_${store} vectorised.c STORE=_mm256_${store}_ps)
    target_compile_options(bench_vectorised_${store} PRIVATE -mavx2 -mfma)
  endforeach()
endif()

add_executable(bench_ours EXCLUDE_FROM_ALL ours.c)
mm_source_target(bench_ours)
target_link_libraries(bench_ours PRIVATE mm_vm m)
