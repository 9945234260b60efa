add_executable(bench_ticks EXCLUDE_FROM_ALL ticks.c all_pairs.c grid.c)
mm_source_target(bench_ticks)
target_link_libraries(bench_ticks PRIVATE mm_grammar m)
# The peers get all that this processor has.
set_source_files_properties(all_pairs.c grid.c PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
