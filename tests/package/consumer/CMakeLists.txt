# A project outside Motion Machine that uses it: the installed package, or with REPOSITORY, a clone.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(motionmachine GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(motionmachine)
else()
  find_package(motionmachine 1.0 REQUIRED COMPONENTS ${PARTS})
endif()

foreach(part IN LISTS PARTS)
  add_executable(uses_${part} ${part}.c)
  target_link_libraries(uses_${part} PRIVATE motionmachine::${part})
endforeach()
