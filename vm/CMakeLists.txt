find_package(Threads REQUIRED)

mm_sources(sources . base format frame geometry ik interpreter lanes maths picking program rig
  spatial translator verifier view world)
mm_library(vm ${sources} lanes/kernels/single.c lanes/kernels/plain.c ik/kernels/plain.c)
target_link_libraries(mm_vm PRIVATE m Threads::Threads)

# Neither option changes a result: they let the compiler turn loops over lanes into vector code.
target_compile_options(mm_vm PRIVATE -fopenmp-simd -fno-trapping-math
  $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>) # the pragmas are only hints
# Joining neighbouring fields into one wide access would stall these on what was only just stored.
set_source_files_properties(interpreter/execute.c interpreter/calls.c PROPERTIES
  COMPILE_OPTIONS -fno-tree-slp-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_sources(mm_vm PRIVATE lanes/kernels/avx2.c lanes/kernels/avx512.c ik/kernels/avx2.c)
  set_source_files_properties(lanes/isa.c ik/chain.c PROPERTIES
    COMPILE_DEFINITIONS MM_X86_KERNELS)
  set_source_files_properties(lanes/kernels/avx2.c ik/kernels/avx2.c PROPERTIES
    COMPILE_OPTIONS -mavx2)
  set_source_files_properties(lanes/kernels/avx512.c PROPERTIES
    COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mavx512vl;-mprefer-vector-width=512")
endif()
