find_package(Threads REQUIRED)

mm_library(vm
  base/arena.c base/array.c base/buffer.c base/limits.c base/names.c base/number.c
  base/report.c base/spelling.c base/text.c
  maths/affine.c maths/formulas.c maths/powers.c maths/trigonometry.c
  program/opcodes.c program/program.c program/track.c
  verifier/assets.c verifier/calls.c verifier/code.c verifier/tables.c verifier/verifier.c
  interpreter/template.c)
target_link_libraries(mm_vm PRIVATE m Threads::Threads)

add_subdirectory(format)
add_subdirectory(geometry)
add_subdirectory(world)
