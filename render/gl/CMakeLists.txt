# With --mx, glad keeps OpenGL's functions in a struct, not in globals.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${MM_GLAD_COMMAND} --quiet --reproducible --api gl:core=3.3 --extensions=
    --out-path ${glad} c --mx
  VERBATIM)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

mm_sources(sources .)
mm_part(gl ${sources} ${glad}/src/gl.c)
target_include_directories(mm_gl SYSTEM PUBLIC ${glad}/include)
target_compile_definitions(mm_gl PUBLIC
  gladLoadGLContext=mm_glad_load gladLoadGLContextUserPtr=mm_glad_load_with)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/render/shaders/*)
mm_embed(mm_gl mm_shader_files ${shaders})
