foreach(topic installed symbols editors)
  mm_script_test(${topic} test_${topic}.py)
endforeach()
mm_script_test(parts test_parts.py CONFIGURATIONS Slow)

# These use what the build installs, so a build with sanitizers or coverage leaves them out.
set_tests_properties(installed symbols editors parts PROPERTIES LABELS package)
