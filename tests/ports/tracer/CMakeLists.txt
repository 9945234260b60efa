# `mm trace --json` for a system that has only the VM and the assembler.
cmake_minimum_required(VERSION 3.21)
project(tracer LANGUAGES C)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(MM_PARTS assembler CACHE STRING "")
add_subdirectory(${root} motionmachine)

add_executable(tracer tracer.c ${root}/cli/common/options.c
  ${root}/cli/trace/json.c ${root}/cli/trace/request.c ${root}/cli/trace/tracer.c)
target_include_directories(tracer PRIVATE ${root})
target_compile_definitions(tracer PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(tracer PRIVATE motionmachine::grammar)
