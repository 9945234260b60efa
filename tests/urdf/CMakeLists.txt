mm_script_test(urdf test_urdf.py)

mm_unit_test(urdf_memory SOURCES memory.c ../memory/heap.c LIBRARIES mm_urdf mm_grammar)
target_link_options(test_urdf_memory PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
# For the importer to find. It does not read them.
foreach(file a.urdf foot.stl rust.png)
  file(TOUCH ${CMAKE_CURRENT_BINARY_DIR}/${file})
endforeach()
