mm_unit_test(viewer_time SOURCES time.c LIBRARIES mm_render)
mm_unit_test(viewer_stepper SOURCES stepper.c LIBRARIES mm_render mm_grammar)
mm_unit_test(viewer_world SOURCES world.c LIBRARIES mm_render mm_grammar)
mm_unit_test(viewer_logic SOURCES logic.c LIBRARIES mm_render mm_grammar)
mm_unit_test(viewer_example SOURCES example.c ${PROJECT_SOURCE_DIR}/programs/c/humanoid.c
  LIBRARIES mm_grammar)
target_include_directories(test_viewer_example PRIVATE ${PROJECT_SOURCE_DIR}/render/include)

# Each C block of the manual's page is a whole program, and prints the block that follows it.
set(page ${PROJECT_SOURCE_DIR}/docs/embedding.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} rest)
foreach(name machine world)
  string(REGEX MATCH "```c\n([^`]*)```\n+```\n([^`]*)```(.*)" found "${rest}")
  set(code "${CMAKE_MATCH_1}")
  set(output "${CMAKE_MATCH_2}")
  set(rest "${CMAKE_MATCH_3}")
  file(CONFIGURE OUTPUT embedding_${name}.txt CONTENT "@output@" @ONLY)
  file(CONFIGURE OUTPUT manual/${name}.c CONTENT "@code@" @ONLY)
  add_executable(embedding_${name} ${CMAKE_CURRENT_BINARY_DIR}/manual/${name}.c)
  target_link_libraries(embedding_${name} PRIVATE mm_grammar)
endforeach()

# mmplay, on a kind of screen that X11 does not have.
get_target_property(player_sources mmplay SOURCES)
list(TRANSFORM player_sources PREPEND ${PROJECT_SOURCE_DIR}/cli/ REGEX "^[^/]")
add_executable(mmplay_dense dense_screen.c ${player_sources})
target_link_libraries(mmplay_dense PRIVATE mm_cli mm::glfw)
mm_source_target(mmplay_dense)
foreach(function GetWindowSize GetFramebufferSize GetWindowContentScale SetCursorPosCallback)
  target_link_options(mmplay_dense PRIVATE LINKER:--wrap=glfw${function})
endforeach()

# mm, listing where its controls are.
add_executable(mm_probed probe.cpp $<TARGET_OBJECTS:mm>)
target_link_libraries(mm_probed PRIVATE $<TARGET_PROPERTY:mm,LINK_LIBRARIES> mm::imgui)
mm_source_target(mm_probed)
foreach(function button checkbox slider take_area text heading label end)
  target_link_options(mm_probed PRIVATE LINKER:--wrap=mm_gui_${function})
endforeach()

foreach(part commands editing input recording slow studio)
  mm_script_test(viewer_${part} test_${part}.py)
endforeach()
