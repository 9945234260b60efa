# The libraries, their headers, the CMake package and the pkg-config files.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/motionmachine)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The .pc files find the rest from their own place, so that an installed tree can be moved.
foreach(dir LIBDIR INCLUDEDIR)
  file(RELATIVE_PATH relative_${dir} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
    ${CMAKE_INSTALL_FULL_${dir}})
endforeach()

# mm_outside_items(TARGET VARIABLE): what TARGET links besides the project's libraries. Each item is
# a linker flag, or the target of an outside library that this build compiles.
function(mm_outside_items target variable)
  set(items "")
  get_target_property(linked ${target} LINK_LIBRARIES)
  list(FILTER linked EXCLUDE REGEX "^::@") # CMake's marks around what another folder added
  foreach(item IN LISTS linked)
    if(item MATCHES "^mm::(.+)")
      if(TARGET mm_outside_${CMAKE_MATCH_1})
        list(APPEND items mm_outside_${CMAKE_MATCH_1})
      endif()
      get_target_property(flags ${item} MM_FLAGS)
      list(APPEND items ${flags})
    elseif(item STREQUAL "Threads::Threads")
      list(APPEND items -pthread)
    elseif(item MATCHES "^[-/]")
      list(APPEND items ${item})
    elseif(NOT TARGET ${item})
      list(APPEND items -l${item})
    endif()
  endforeach()
  set(${variable} ${items} PARENT_SCOPE)
endfunction()

function(mm_install_pkg_config package description requires flags)
  configure_file(library.pc.in ${package}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${package}.pc DESTINATION ${pkgconfig_dir})
endfunction()

# mm_install_library(NAME PACKAGE DESCRIPTION). The installed target names outside libraries by
# their flags, so a host that wants only the VM need not have the others' packages.
function(mm_install_library name package description)
  if(NOT TARGET mm_${name})
    return()
  endif()
  mm_outside_items(mm_${name} flags)
  get_target_property(in_tree mm_${name} INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM in_tree REPLACE "^(.*LINK_ONLY.*)$" "$<BUILD_INTERFACE:\\1>")
  list(TRANSFORM flags REPLACE "^(.+)$" "$<INSTALL_INTERFACE:\\1>" OUTPUT_VARIABLE installed)
  set_target_properties(mm_${name} PROPERTIES INTERFACE_LINK_LIBRARIES "${in_tree};${installed}")

  install(TARGETS mm_${name} EXPORT motionmachine)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/${name}/include/ TYPE INCLUDE)

  list(TRANSFORM flags REPLACE "^mm_outside_" -lmotionmachine-)
  list(JOIN flags " " flags)
  if(NOT name STREQUAL "vm")
    set(requires "motionmachine = ${PROJECT_VERSION}")
  endif()
  mm_install_pkg_config(${package} ${description} "${requires}" "-lmotionmachine-${name} ${flags}")
endfunction()

get_directory_property(compiled DIRECTORY ${PROJECT_SOURCE_DIR} BUILDSYSTEM_TARGETS)
list(FILTER compiled INCLUDE REGEX "^mm_outside_")
install(TARGETS ${compiled} EXPORT motionmachine)

mm_install_library(vm motionmachine "The Motion Machine VM")
mm_install_library(grammar motionmachine-grammar "The Motion Machine assembler")
mm_install_library(render motionmachine-render "The Motion Machine viewer")
if(NOT WIN32)
  include(shared.cmake)
endif()

install(EXPORT motionmachine NAMESPACE motionmachine:: FILE motionmachine-targets.cmake
  DESTINATION ${package_dir})
write_basic_package_version_file(motionmachine-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES motionmachine-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/motionmachine-config-version.cmake DESTINATION ${package_dir})
