add_subdirectory(files)
if(WIN32)
  # It needs POSIX, and the assembler, which is all that is built there, writes no file.
  set_source_files_properties(files/output.c DIRECTORY files PROPERTIES HEADER_FILE_ONLY ON)
endif()
add_subdirectory(import)
if(MM_PARTS STREQUAL "all")
  add_subdirectory(export)
endif()
