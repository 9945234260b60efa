# Every outside library that the assembler and the rest use, each as the target mm::NAME. An
# installed one comes first. A small one that is missing or too old is downloaded, at the tag below.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies/finding.cmake)

# A program written in C does not link the C++ library by itself.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_libraries INCLUDE REGEX "c\\+\\+")
list(TRANSFORM cxx_libraries PREPEND -l OUTPUT_VARIABLE cxx_flags)
mm_outside(cxx LINK ${cxx_libraries} FLAGS ${cxx_flags})

# stb is only headers, unless a distribution has compiled it. It has no tags, so this is a commit.
function(mm_use_stb)
  if(NOT MM_FETCH STREQUAL "always")
    mm_find_library(stb stb)
  endif()
  if(TARGET mm::stb)
    return()
  endif()
  mm_find_headers(include stb_image.h SUFFIX stb WITH stb_image_write.h stb_truetype.h)
  if(NOT include)
    mm_fetch(include stb nothings/stb/archive/f0569113c93ad095470c54bf34a17b36646bbbb5.tar.gz)
  endif()
  set(sources "")
  foreach(part image image_write truetype)
    string(TOUPPER ${part} upper)
    file(CONFIGURE OUTPUT ${mm_outside_dir}/stb_${part}.c
      CONTENT "#define STB_${upper}_IMPLEMENTATION\n#include <stb_${part}.h>\n")
    list(APPEND sources ${mm_outside_dir}/stb_${part}.c)
  endforeach()
  mm_compile_library(stb ${include} ${sources})
endfunction()

# mm_source_library(NAME MODULE ARCHIVE PATTERN...): installed, or else built from those files.
function(mm_source_library name module archive)
  if(NOT MM_FETCH STREQUAL "always")
    mm_find_library(${name} ${module})
  endif()
  if(NOT TARGET mm::${name})
    mm_fetch(source ${name} ${archive})
    list(TRANSFORM ARGN PREPEND ${source}/ OUTPUT_VARIABLE patterns)
    file(GLOB sources ${patterns})
    mm_compile_library(${name} ${source} ${sources})
  endif()
endfunction()

# Sets MM_FONT_FILES to DejaVu Sans and its monospaced sister, which may lie in different folders.
function(mm_use_fonts)
  set(files "")
  foreach(name DejaVuSans DejaVuSansMono)
    unset(mm_font)
    if(NOT MM_FETCH STREQUAL "always")
      find_file(mm_font ${name}.ttf HINTS ${MM_FONT_DIR} NO_CACHE NO_CMAKE_FIND_ROOT_PATH
        PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
        PATH_SUFFIXES truetype/dejavu dejavu TTF truetype dejavu-sans-fonts dejavu-sans-mono-fonts)
    endif()
    if(NOT mm_font)
      mm_fetch(source fonts
        dejavu-fonts/dejavu-fonts/releases/download/version_2_37/dejavu-fonts-ttf-2.37.tar.bz2)
      set(mm_font ${source}/ttf/${name}.ttf)
    endif()
    list(APPEND files ${mm_font})
  endforeach()
  set(MM_FONT_FILES ${files} PARENT_SCOPE)
endfunction()

# Sets MM_GLAD_COMMAND to a command that runs glad 2, which writes the loader of OpenGL's functions.
function(mm_use_glad)
  find_program(MM_GLAD glad)
  if(MM_GLAD AND NOT MM_FETCH STREQUAL "always")
    execute_process(COMMAND ${MM_GLAD} --help OUTPUT_VARIABLE help ERROR_QUIET)
    if(help MATCHES "--merge") # glad 0.1 has the same name, and other options
      set(MM_GLAD_COMMAND ${MM_GLAD} PARENT_SCOPE)
      return()
    endif()
  endif()
  find_program(MM_PYTHON python3 REQUIRED)
  mm_fetch(path glad Dav1dde/glad/archive/v2.0.8.tar.gz)
  execute_process(COMMAND ${MM_PYTHON} -c "import jinja2" RESULT_VARIABLE missing ERROR_QUIET)
  if(missing OR MM_FETCH STREQUAL "always")
    mm_fetch(jinja jinja pallets/jinja/archive/3.1.6.tar.gz)
    mm_fetch(markupsafe markupsafe pallets/markupsafe/archive/2.1.5.tar.gz)
    string(APPEND path ":${jinja}/src:${markupsafe}/src")
  endif()
  set(MM_GLAD_COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${path} ${MM_PYTHON} -m glad PARENT_SCOPE)
endfunction()

# Defines mm::glfw and mm::imgui, or else sets MM_NO_VIEWER to the reason.
function(mm_use_viewer_libraries)
  option(MM_VIEWER "Build the viewer, which needs GLFW and Dear ImGui" ON)
  if(NOT MM_VIEWER)
    set(MM_NO_VIEWER "MM_VIEWER was off" PARENT_SCOPE)
    return()
  endif()
  mm_find_library(glfw glfw3>=3.3)
  if(NOT TARGET mm::glfw)
    set(MM_NO_VIEWER "pkg-config found no GLFW 3.3 or later" PARENT_SCOPE)
    return()
  endif()
  target_compile_definitions(mm::glfw INTERFACE GLFW_INCLUDE_NONE MM_WITH_GLFW)
  if(NOT MM_FETCH STREQUAL "always")
    mm_find_library(imgui imgui>=1.86 backends/imgui_impl_opengl3.h)
  endif()
  if(TARGET mm::imgui)
    return()
  endif()
  mm_fetch(source imgui ocornut/imgui/archive/v1.91.9b.tar.gz OPTIONAL)
  if(NOT source)
    set(MM_NO_VIEWER "${source_failure}" PARENT_SCOPE)
    return()
  endif()
  file(GLOB sources ${source}/imgui*.cpp)
  mm_compile_library(imgui ${source} ${sources} ${source}/backends/imgui_impl_opengl3.cpp)
  target_link_libraries(mm::imgui INTERFACE ${CMAKE_DL_LIBS})
  list(TRANSFORM CMAKE_DL_LIBS PREPEND -l)
  set_target_properties(mm::imgui PROPERTIES MM_FLAGS "${CMAKE_DL_LIBS}")
endfunction()

# For reading images and models.
mm_use_stb()
mm_header_library(json nlohmann/json/archive/v3.11.3.tar.gz include nlohmann/json.hpp)
mm_header_library(tinygltf syoyo/tinygltf/archive/v2.9.5.tar.gz . tiny_gltf.h
  MATCHES " v2\\.[7-9]\\.")
target_link_libraries(mm::tinygltf INTERFACE mm::json)
mm_find_optional(assimp assimp>=5.2 "COLLADA and FBX")
mm_find_optional(draco draco "glTF meshes that Draco compressed")
mm_find_optional(meshopt meshoptimizer "glTF meshes that meshopt compressed" meshoptimizer.h)
mm_find_optional(webp libwebp "WebP images")

if(NOT MM_PARTS STREQUAL "all")
  return()
endif()

# For writing files.
mm_source_library(cjson libcjson>=1.7.13 DaveGamble/cJSON/archive/v1.7.18.tar.gz cJSON.c)
mm_source_library(deflate libdeflate ebiggers/libdeflate/archive/v1.23.tar.gz lib/*.c lib/*/*.c)

# For drawing.
mm_header_library(cglm recp/cglm/archive/v0.9.6.tar.gz include cglm/cglm.h)
mm_use_fonts()
mm_use_glad()

# For the desktop alone.
if(NOT EMSCRIPTEN)
  mm_find_library(zlib zlib)
  if(NOT TARGET mm::zlib)
    find_package(ZLIB REQUIRED) # macOS has it, but does not tell pkg-config
    mm_outside(zlib INCLUDE ${ZLIB_INCLUDE_DIRS} LINK ${ZLIB_LIBRARIES} FLAGS -lz)
  endif()
  mm_find_library(expat expat>=2.4) # which limits how far entities may expand
  if(NOT TARGET mm::expat)
    find_package(EXPAT 2.4 REQUIRED)
    mm_outside(expat INCLUDE ${EXPAT_INCLUDE_DIRS} LINK ${EXPAT_LIBRARIES})
  endif()
  mm_find_optional(pango pangoft2 "text in scripts that its own font cannot set")
  mm_find_optional(egl egl "drawing where there is no display")
  mm_use_viewer_libraries()
endif()
