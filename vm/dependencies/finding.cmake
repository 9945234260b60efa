# The ways of getting an outside library. Each that succeeds defines the target mm::NAME, and each
# does nothing once that exists, so ../dependencies.cmake lists them in order of preference.

set(MM_FETCH "$ENV{MM_FETCH}" CACHE STRING "When to download a small library; empty: if missing")
set_property(CACHE MM_FETCH PROPERTY STRINGS "" always never)
set(MM_MIRROR https://github.com CACHE STRING "Where to download them from")
set(MM_SOURCES "$ENV{MM_SOURCES}" CACHE PATH "Holds NAME/ for each download to do without")
set(mm_outside_dir ${PROJECT_BINARY_DIR}/outside)

find_package(PkgConfig QUIET)

# mm_outside(NAME [INCLUDE FOLDER...] [LINK ITEM...] [FLAGS FLAG...]). FLAGS are how a program
# that links the installed libraries names this one.
function(mm_outside name)
  cmake_parse_arguments(ARG "" "" "INCLUDE;LINK;FLAGS" ${ARGN})
  add_library(mm::${name} INTERFACE IMPORTED GLOBAL)
  set_target_properties(mm::${name} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${ARG_INCLUDE}"
    INTERFACE_LINK_LIBRARIES "${ARG_LINK}" MM_FLAGS "${ARG_FLAGS}")
endfunction()

# mm_find_library(NAME MODULE [HEADER]): a compiled library that pkg-config knows. It is passed over
# if it lacks HEADER.
function(mm_find_library name module)
  if(NOT PKG_CONFIG_FOUND OR EMSCRIPTEN)
    return()
  endif()
  set(found mm_package_${name})
  pkg_check_modules(${found} QUIET ${module})
  if(NOT ${found}_FOUND OR NOT ${found}_LIBRARIES)
    return()
  endif()
  if(ARGN)
    find_file(mm_header ${ARGN} HINTS ${${found}_INCLUDE_DIRS} NO_CACHE)
    if(NOT mm_header)
      return()
    endif()
  endif()
  # Draco 1.5.7's file names folders by relative paths, which lead nowhere.
  set(include ${${found}_INCLUDE_DIRS})
  set(flags ${${found}_LDFLAGS})
  list(FILTER include INCLUDE REGEX "^(/|.:)")
  list(FILTER flags EXCLUDE REGEX "^-L[^/][^:]")
  mm_outside(${name} INCLUDE ${include} LINK ${${found}_LINK_LIBRARIES} FLAGS ${flags})
endfunction()

# mm_find_optional(NAME MODULE PURPOSE [HEADER]): a library that the build can do without. The
# option MM_NAME turns it off, and code that links it sees MM_WITH_NAME. HEADER is for one that has
# no pkg-config file.
function(mm_find_optional name module purpose)
  string(TOUPPER ${name} upper)
  option(MM_${upper} "Use ${name}, for ${purpose}" ON)
  if(MM_${upper})
    mm_find_library(${name} ${module})
  endif()
  if(MM_${upper} AND NOT TARGET mm::${name} AND NOT CMAKE_CROSSCOMPILING AND ARGN)
    find_path(mm_folder ${ARGN} NO_CACHE)
    find_library(mm_library ${module} NO_CACHE)
    if(mm_folder AND mm_library)
      mm_outside(${name} INCLUDE ${mm_folder} LINK ${mm_library} FLAGS ${mm_library})
    endif()
  endif()
  if(TARGET mm::${name})
    target_compile_definitions(mm::${name} INTERFACE MM_WITH_${upper})
  else()
    message(STATUS "Building without ${name}, and so without ${purpose}")
  endif()
endfunction()

# mm_find_headers(VARIABLE HEADER [MATCHES REGEX] [SUFFIX FOLDER] [WITH ENTRY...]): the include
# folder of a library that is only headers, if HEADER's text matches. Those serve any system, so a
# cross-compiler gets a copy of this machine's (HEADER and each ENTRY), apart from its C library.
function(mm_find_headers variable header)
  cmake_parse_arguments(ARG "" "MATCHES;SUFFIX" "WITH" ${ARGN})
  set(${variable} "" PARENT_SCOPE)
  find_path(mm_folder ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
    PATH_SUFFIXES ${ARG_SUFFIX} NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT mm_folder OR MM_FETCH STREQUAL "always")
    return()
  endif()
  file(STRINGS ${mm_folder}/${header} lines REGEX "${ARG_MATCHES}" LIMIT_COUNT 1)
  if(ARG_MATCHES AND NOT lines)
    return()
  endif()
  if(CMAKE_CROSSCOMPILING)
    string(REGEX REPLACE "/.*" "" first ${header})
    list(TRANSFORM ARG_WITH PREPEND ${mm_folder}/)
    file(COPY ${mm_folder}/${first} ${ARG_WITH} DESTINATION ${mm_outside_dir}/include)
    set(mm_folder ${mm_outside_dir}/include)
  endif()
  set(${variable} ${mm_folder} PARENT_SCOPE)
endfunction()

# mm_fetch(VARIABLE NAME ARCHIVE [OPTIONAL]): the folder of NAME's source, from MM_SOURCES or from
# MM_MIRROR/ARCHIVE. FetchContent cannot serve, since it ends the run when a download fails. With
# OPTIONAL, a failure leaves VARIABLE empty and the cause in VARIABLE_failure.
function(mm_fetch variable name archive)
  if(MM_SOURCES AND IS_DIRECTORY ${MM_SOURCES}/${name})
    set(${variable} ${MM_SOURCES}/${name} PARENT_SCOPE)
    return()
  endif()
  cmake_path(GET archive FILENAME file)
  set(folder ${mm_outside_dir}/${name}-${file})
  set(failure "")
  if(NOT EXISTS ${folder} AND MM_FETCH STREQUAL "never")
    set(failure "MM_FETCH is 'never'")
  elseif(NOT EXISTS ${folder})
    message(STATUS "Downloading ${MM_MIRROR}/${archive}")
    file(DOWNLOAD ${MM_MIRROR}/${archive} ${folder}.part/${file} TLS_VERIFY ON
      INACTIVITY_TIMEOUT 30 STATUS status)
    list(POP_FRONT status code)
    if(code EQUAL 0)
      file(ARCHIVE_EXTRACT INPUT ${folder}.part/${file} DESTINATION ${folder}.part/unpacked)
      file(GLOB top ${folder}.part/unpacked/*)
      file(RENAME ${top} ${folder})
    else()
      string(REPLACE "\"" "" status "${status}")
      set(failure "downloading ${MM_MIRROR}/${archive} failed: ${status}")
    endif()
    file(REMOVE_RECURSE ${folder}.part)
  endif()
  if(failure)
    set(folder "")
    set(failure "no usable ${name} is installed, and ${failure}")
    if(NOT "OPTIONAL" IN_LIST ARGN)
      message(FATAL_ERROR "Cannot build: ${failure}. Install it, or unpack its source as "
        "FOLDER/${name} and give -DMM_SOURCES=FOLDER.")
    endif()
  endif()
  set(${variable} "${folder}" PARENT_SCOPE)
  set(${variable}_failure "${failure}" PARENT_SCOPE)
endfunction()

# mm_header_library(NAME ARCHIVE FOLDER HEADER [OPTION...]): a library that is only headers,
# installed or else downloaded. FOLDER is the archive's include folder. See mm_find_headers().
function(mm_header_library name archive folder)
  mm_find_headers(include ${ARGN})
  if(NOT include)
    mm_fetch(source ${name} ${archive})
    set(include ${source}/${folder})
  endif()
  mm_outside(${name} INCLUDE ${include})
endfunction()

# mm_compile_library(NAME INCLUDE SOURCE...): builds an outside library. It is installed as an
# archive of its own, so that a program with its own copy links that one instead.
function(mm_compile_library name include)
  add_library(mm_outside_${name} STATIC ${ARGN})
  set_target_properties(mm_outside_${name} PROPERTIES
    EXPORT_NAME outside_${name} OUTPUT_NAME motionmachine-${name})
  target_include_directories(mm_outside_${name} PRIVATE ${include})
  target_compile_options(mm_outside_${name} PRIVATE -w -ffp-contract=off)
  mm_outside(${name} INCLUDE ${include} LINK mm_outside_${name})
endfunction()
