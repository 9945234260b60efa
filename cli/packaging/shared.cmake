# libmotionmachine.so: the VM and, where it is built, the assembler, for hosts that load a library.
set(parts mm_vm)
if(TARGET mm_grammar)
  list(APPEND parts mm_grammar)
endif()
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)

add_library(mm_shared SHARED ${objects})
target_link_libraries(mm_shared PRIVATE ${parts})
target_include_directories(mm_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(mm_shared PROPERTIES EXPORT_NAME shared OUTPUT_NAME motionmachine
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The C++ library's templates ask to be visible, whatever the compiler is told.
if(APPLE)
  target_link_options(mm_shared PRIVATE LINKER:-exported_symbol,_mm_*)
else()
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: mm_*; local: *; };\n")
  target_link_options(mm_shared PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()

install(TARGETS mm_shared EXPORT motionmachine)
mm_install_pkg_config(motionmachine-shared "The Motion Machine shared library" "" -lmotionmachine)
