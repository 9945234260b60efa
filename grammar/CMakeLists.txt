mm_library(grammar)
target_link_libraries(mm_grammar PUBLIC mm_vm PRIVATE m)

file(GLOB std_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/programs/std/*.mm)
mm_embed(mm_grammar mm_std_files ${std_files})

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/import/CMakeLists.txt)
  add_subdirectory(import)
endif()
