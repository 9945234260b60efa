# tests/ports/run builds this for each processor. It is here so that the linter finds it.
add_executable(ports_replay EXCLUDE_FROM_ALL replay.c)
target_link_libraries(ports_replay PRIVATE mm_vm)
