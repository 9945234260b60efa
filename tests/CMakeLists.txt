find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(MM_PYTHON python3 REQUIRED)

# Other people's sample files. Tests that read them skip where the folder is absent.
set(MM_SAMPLE_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Outside sample files")
set(MM_TEST_ENVIRONMENT
  MM_SOURCE_DIR=${PROJECT_SOURCE_DIR} MM_BUILD_DIR=${PROJECT_BINARY_DIR}
  MM_SAMPLE_DATA=${MM_SAMPLE_DATA} PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support
  PYTHONDONTWRITEBYTECODE=1)

# mm_unit_test(NAME SOURCES ... LIBRARIES ...): a cmocka program, built as test_NAME.
function(mm_unit_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${ARG_SOURCES})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(test_${name} PRIVATE _POSIX_C_SOURCE=200809L)
  target_compile_options(test_${name} PRIVATE -ffp-contract=off)
  target_link_libraries(test_${name} PRIVATE ${ARG_LIBRARIES} PkgConfig::CMOCKA m)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${MM_TEST_ENVIRONMENT}")
endfunction()

# mm_script_test(NAME FILE [CONFIGURATIONS Slow]): a Python unittest file that uses the built
# commands. A slow one runs only with `ctest -C Slow`, as in CI.
function(mm_script_test name file)
  add_test(NAME ${name} COMMAND ${MM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/${file} -v ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${MM_TEST_ENVIRONMENT}")
endfunction()

file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(area IN LISTS areas)
  cmake_path(GET area PARENT_PATH area)
  add_subdirectory(${area})
endforeach()
