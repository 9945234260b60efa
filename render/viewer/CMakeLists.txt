pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)

target_sources(mm_render PRIVATE
  actions.c camera.c canvas.c controls.c curves.c frame.c gui.cpp layout.c listing.c news.c
  overlays.c pace.c player.c screenshot.c subject.c stepper.c timeline.c trail.c viewer.c window.c
  panels/glass.c panels/help.c panels/paint.c panels/panels.c panels/scene.c panels/source.c
  panels/stack.c panels/timeline.c panels/times.c panels/variables.c)
target_link_libraries(mm_render PRIVATE PkgConfig::IMGUI)
