foreach(subject art std figures coins cat bounce aurua)
  mm_script_test(scenes_${subject} test_${subject}.py)
endforeach()
