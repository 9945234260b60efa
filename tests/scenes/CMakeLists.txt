foreach(subject art std goldens figures coins cat bounce aurua showpieces)
  mm_script_test(scenes_${subject} test_${subject}.py)
endforeach()

add_custom_target(record_goldens
  COMMAND ${CMAKE_COMMAND} -E env ${MM_TEST_ENVIRONMENT}
          ${MM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/record.py
  VERBATIM)
add_dependencies(record_goldens mm)
