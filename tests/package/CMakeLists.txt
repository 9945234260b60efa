# These use what the build installs, so a build with sanitizers or coverage leaves them out.
foreach(topic installed parts symbols editors)
  mm_script_test(${topic} test_${topic}.py)
  set_tests_properties(${topic} PROPERTIES LABELS package)
endforeach()
