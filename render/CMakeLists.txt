find_package(Threads REQUIRED)
pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET GLOBAL glfw3)

foreach(part scene gl context film studio viewer)
  add_subdirectory(${part})
endforeach()

mm_library(render)
target_link_libraries(mm_render PUBLIC mm_vm)
mm_bundle(render files export scene gl context film studio viewer)
