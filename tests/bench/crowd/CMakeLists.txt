foreach(wave sin sinf)
  add_executable(bench_twins_${wave} EXCLUDE_FROM_ALL twins.c)
  target_include_directories(bench_twins_${wave} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(bench_twins_${wave} PRIVATE WAVE=${wave})
  # As a C programmer would build it: multiplies and adds may fuse.
  target_compile_options(bench_twins_${wave} PRIVATE -O3 -march=native -fno-math-errno)
  set_target_properties(bench_twins_${wave} PROPERTIES C_EXTENSIONS ON)
  target_link_libraries(bench_twins_${wave} PRIVATE mm::cglm m)
endforeach()

add_executable(bench_forced EXCLUDE_FROM_ALL forced.c)
mm_source_target(bench_forced)
target_link_libraries(bench_forced PRIVATE mm_grammar m)
