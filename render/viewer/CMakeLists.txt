pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
mm_part(viewer ${sources})
target_compile_definitions(mm_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(mm_viewer PRIVATE mm_gl mm_studio PkgConfig::GLFW PkgConfig::IMGUI)
