pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)

mm_part(viewer
  actions.c canvas.c controls.c frame.c gui.cpp layout.c screenshot.c viewer.c window.c
  panels/gizmos.c panels/help.c panels/paint.c panels/panels.c panels/scene.c panels/source.c
  panels/stack.c panels/timeline.c panels/times.c panels/variables.c)
target_compile_definitions(mm_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(mm_viewer PRIVATE mm_gl mm_studio PkgConfig::GLFW PkgConfig::IMGUI)
