# How every target of the project is compiled.

# mm_source_target(TARGET): includes count from the root, and arithmetic is never fused.
function(mm_source_target target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # On macOS, the first would hide all that is not in POSIX, if not for the second.
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L
    $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE> $<$<PLATFORM_ID:Windows>:_WIN32_WINNT=0x0A00>)
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno
    -Wall -Wextra -Wconversion -Wshadow
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${MM_WERROR}>:-Werror>)
  # The project's whole constants are enums, and newer clangs warn when one meets a float.
  if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
  endif()
  # Left alone, these two would work out floats in a wider type, and get other bits.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^i.86$")
    target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^s390")
    target_compile_options(${target} PRIVATE
      $<$<COMPILE_LANG_AND_ID:C,GNU>:-fexcess-precision=fast>)
  endif()
  # gcc for Windows puts AVX values on a stack that it has not aligned for them (its bug 54412).
  # And its isnan() names the function for floats too, which looks like a conversion.
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wno-float-conversion)
  endif()
endfunction()

# mm_library(NAME SOURCE...): the static library motionmachine::NAME, whose target is mm_NAME.
function(mm_library name)
  add_library(mm_${name} STATIC ${ARGN})
  add_library(motionmachine::${name} ALIAS mm_${name})
  set_target_properties(mm_${name} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME motionmachine-${name})
  target_include_directories(mm_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  mm_source_target(mm_${name})
endfunction()

# mm_sources(VARIABLE FOLDER...): the C and C++ files that lie directly in those folders.
function(mm_sources variable)
  set(sources "")
  foreach(folder IN LISTS ARGN)
    file(GLOB found CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
    list(APPEND sources ${found})
  endforeach()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# mm_part(NAME SOURCE...): the object library mm_NAME. A program that links a part gets its code and
# the outside libraries that it needs, but must name any other part that this one calls.
function(mm_part name)
  add_library(mm_${name} OBJECT ${ARGN})
  target_link_libraries(mm_${name} PRIVATE mm_vm m)
  mm_source_target(mm_${name})
endfunction()

# mm_bundle(LIBRARY PART...): puts parts into one of the installed libraries.
function(mm_bundle library)
  foreach(part IN LISTS ARGN)
    target_sources(mm_${library} PRIVATE $<TARGET_OBJECTS:mm_${part}>)
    get_target_property(outside mm_${part} LINK_LIBRARIES)
    list(FILTER outside EXCLUDE REGEX "^(mm_|::@)")
    target_link_libraries(mm_${library} PRIVATE ${outside})
  endforeach()
endfunction()

# mm_embed(TARGET SYMBOL FILE...): compiles files into TARGET as `const mm_embedded SYMBOL[]`,
# each under its base name. See vm/base/embedded.h.
function(mm_embed target symbol)
  set(output ${PROJECT_BINARY_DIR}/generated/${symbol}.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/base/embed.cmake)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]" OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DFILES=${files}" -DOUTPUT=${output} -P ${script}
    DEPENDS ${files} ${script} VERBATIM)
  add_custom_target(${symbol}_source DEPENDS ${output})
  add_dependencies(${target} ${symbol}_source)
  target_sources(${target} PRIVATE ${output})
endfunction()
