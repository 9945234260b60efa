# Examples of the C API. They see only the public headers, as a user's program does.
function(mm_example name library)
  add_executable(example_${name} ${name}.c)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE ${library} m)
  mm_source_target(example_${name})
endfunction()

mm_example(embed motionmachine::vm)
mm_example(steer motionmachine::grammar)
mm_example(humanoid motionmachine::render)

set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL QUIET)
if(TARGET mm::glfw AND TARGET OpenGL::GL)
  mm_example(draw motionmachine::vm)
  target_link_libraries(example_draw PRIVATE mm::glfw OpenGL::GL)
  target_compile_options(example_draw PRIVATE -UGLFW_INCLUDE_NONE) # GLFW includes OpenGL for it
endif()
