find_package(Threads REQUIRED)

mm_library(vm
  base/arena.c base/array.c base/buffer.c base/limits.c base/names.c base/number.c
  base/report.c base/text.c
  program/opcodes.c program/program.c)
target_link_libraries(mm_vm PRIVATE m Threads::Threads)

add_subdirectory(format)
add_subdirectory(geometry)
add_subdirectory(world)
