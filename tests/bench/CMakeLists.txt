# Each folder is one benchmark. `run` builds the target `benchmarks`: all their programs.
add_custom_target(benchmarks)
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  add_dependencies(benchmarks ${targets})
endforeach()
