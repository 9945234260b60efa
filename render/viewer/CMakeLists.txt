file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
mm_part(viewer ${sources})
target_link_libraries(mm_viewer PRIVATE mm_gl mm_studio mm::glfw mm::imgui)
