pkg_check_modules(EGL IMPORTED_TARGET GLOBAL egl)
option(MM_EGL "Draw with no display, through EGL; without it, a hidden window serves" ON)

find_package(Threads REQUIRED)
pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET GLOBAL glfw3)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(CGLM REQUIRED cglm)
find_program(MM_GLAD glad REQUIRED)
find_path(MM_FONT_DIR DejaVuSans.ttf REQUIRED DOC "The folder of the DejaVu fonts"
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu TTF truetype)

# With --mx, glad keeps OpenGL's functions in a struct, not in globals.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${MM_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad}
    c --mx
  VERBATIM)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

mm_library(render ${glad}/src/gl.c
  framing.c sides.c view.c
  context/context.c
  files/output.c files/png.c
  film/ffmpeg.c film/film.c film/numbered.c film/sheet.c film/shoot.c film/video.c
  gl/assets.c gl/lines.c gl/picture.c gl/renderer.c gl/screen.c gl/shaders.c gl/shapes.c
  gl/targets.c
  stage/batches.c stage/lens.c stage/lettering.c stage/lighting.c stage/materials.c
  stage/shadows.c stage/stage.c)
set(shaders scene.glsl line.frag line.vert normals.geom screen.frag screen.vert
  shape.frag shape.vert sky.frag sky.vert tint.frag)
list(TRANSFORM shaders PREPEND shaders/)
mm_embed(mm_render mm_shader_files ${shaders})
mm_embed(mm_render mm_fonts ${MM_FONT_DIR}/DejaVuSans.ttf ${MM_FONT_DIR}/DejaVuSansMono.ttf)
target_include_directories(mm_render SYSTEM PRIVATE ${glad}/include ${CGLM_INCLUDE_DIRS})
target_compile_definitions(mm_render PRIVATE GLFW_INCLUDE_NONE
  gladLoadGLContext=mm_glad_load gladLoadGLContextUserPtr=mm_glad_load_with)
target_link_libraries(mm_render PUBLIC mm_vm
  PRIVATE PkgConfig::GLFW PkgConfig::DEFLATE PkgConfig::STB Threads::Threads m)

if(MM_EGL AND EGL_FOUND)
  target_compile_definitions(mm_render PRIVATE MM_WITH_EGL)
  target_sources(mm_render PRIVATE context/egl.c)
  target_link_libraries(mm_render PRIVATE PkgConfig::EGL)
else()
  message(STATUS "Without EGL, mm render will need a display")
endif()

add_subdirectory(viewer)
add_subdirectory(export)
