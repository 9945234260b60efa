foreach(topic calls files golden instructions listing marking tables text_forms trace)
  mm_script_test(cli_${topic} test_${topic}.py)
endforeach()
