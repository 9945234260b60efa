find_package(Threads REQUIRED)

mm_library(vm
  base/arena.c base/array.c base/buffer.c base/limits.c base/names.c base/number.c
  base/pool.c base/report.c base/spelling.c base/text.c
  maths/affine.c maths/formulas.c maths/powers.c maths/trigonometry.c
  program/opcodes.c program/program.c program/sizes.c program/track.c
  verifier/assets.c verifier/calls.c verifier/code.c verifier/tables.c verifier/verifier.c
  frame/frame.c frame/order.c frame/recorder.c
  lanes/isa.c lanes/stack.c lanes/kernels/single.c lanes/kernels/plain.c
  interpreter/control.c interpreter/lane_groups.c interpreter/draw.c interpreter/execute.c
  interpreter/expressions.c interpreter/faults.c interpreter/hosted.c interpreter/interpreter.c
  interpreter/records.c interpreter/repeat.c interpreter/shapes.c interpreter/slots.c
  interpreter/workers.c interpreter/template.c interpreter/transforms.c interpreter/variables.c
  view/framing.c view/view.c
  machine.c)
target_link_libraries(mm_vm PRIVATE m Threads::Threads)

# Neither option changes a result: they let the compiler turn loops over lanes into vector code.
target_compile_options(mm_vm PRIVATE -fopenmp-simd -fno-trapping-math)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_sources(mm_vm PRIVATE lanes/kernels/avx2.c lanes/kernels/avx512.c)
  set_source_files_properties(lanes/isa.c PROPERTIES COMPILE_DEFINITIONS MM_X86_KERNELS)
  set_source_files_properties(lanes/kernels/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(lanes/kernels/avx512.c PROPERTIES
    COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mavx512vl;-mprefer-vector-width=512")
endif()

add_subdirectory(format)
add_subdirectory(geometry)
add_subdirectory(picking)
add_subdirectory(spatial)
add_subdirectory(world)
