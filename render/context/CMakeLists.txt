pkg_check_modules(EGL IMPORTED_TARGET GLOBAL egl)
option(MM_EGL "Draw with no display, through EGL; without it, a hidden window serves" ON)

mm_part(context context.c)
target_compile_definitions(mm_context PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(mm_context PRIVATE PkgConfig::GLFW)

if(MM_EGL AND EGL_FOUND)
  target_compile_definitions(mm_context PRIVATE MM_WITH_EGL)
  target_sources(mm_context PRIVATE egl.c)
  target_link_libraries(mm_context PRIVATE PkgConfig::EGL)
else()
  message(STATUS "Without EGL, mm render will need a display")
endif()
