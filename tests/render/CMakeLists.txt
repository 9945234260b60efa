find_package(Threads REQUIRED)

foreach(name geometry shading hosting lights moving text)
  mm_unit_test(render_${name} SOURCES ${name}.c rig.c LIBRARIES mm_render mm_grammar)
endforeach()
mm_unit_test(render_framing SOURCES framing.c LIBRARIES mm_render mm_grammar)
mm_unit_test(render_reading SOURCES reading.c LIBRARIES mm_grammar)
mm_unit_test(render_memory SOURCES memory.c ../memory/heap.c
  LIBRARIES mm_render mm_grammar Threads::Threads)
target_link_options(test_render_memory PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
mm_script_test(render_pictures test_pictures.py)
mm_script_test(render_models test_models.py)
mm_script_test(render_hosts test_hosts.py)
mm_script_test(render_films test_films.py)
