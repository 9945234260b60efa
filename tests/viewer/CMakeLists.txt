mm_unit_test(viewer_time SOURCES time.c LIBRARIES mm_render)
mm_unit_test(viewer_stepper SOURCES stepper.c LIBRARIES mm_render mm_grammar)
mm_unit_test(viewer_world SOURCES world.c LIBRARIES mm_render mm_grammar)
mm_unit_test(viewer_example SOURCES example.c ${PROJECT_SOURCE_DIR}/programs/c/humanoid.c
  LIBRARIES mm_grammar)
target_include_directories(test_viewer_example PRIVATE ${PROJECT_SOURCE_DIR}/render/include)

# mmplay, on a kind of screen that X11 does not have.
get_target_property(player_sources mmplay SOURCES)
list(TRANSFORM player_sources PREPEND ${PROJECT_SOURCE_DIR}/cli/ REGEX "^[^/]")
add_executable(mmplay_dense dense_screen.c ${player_sources})
target_link_libraries(mmplay_dense PRIVATE mm_cli PkgConfig::GLFW)
mm_source_target(mmplay_dense)
foreach(function GetWindowSize GetFramebufferSize GetWindowContentScale SetCursorPosCallback)
  target_link_options(mmplay_dense PRIVATE LINKER:--wrap=glfw${function})
endforeach()

foreach(part commands editing input studio)
  mm_script_test(viewer_${part} test_${part}.py)
endforeach()
