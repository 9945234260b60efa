find_package(Threads REQUIRED)

foreach(name memory memory_pieces)
  mm_unit_test(${name} SOURCES memory.c heap.c LIBRARIES mm_grammar mm_render Threads::Threads)
  target_link_options(test_${name} PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
endforeach()

# The same jobs, with each piece of an arena refused in turn.
target_sources(test_memory_pieces PRIVATE separate_pieces.c)
target_compile_definitions(test_memory_pieces PRIVATE SEPARATE_PIECES)
