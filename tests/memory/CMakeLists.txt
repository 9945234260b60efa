find_package(Threads REQUIRED)

mm_unit_test(memory SOURCES memory.c heap.c LIBRARIES mm_grammar mm_render Threads::Threads)
target_link_options(test_memory PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
