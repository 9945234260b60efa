mm_script_test(layout test_layout.py)
if(TARGET mm::egl)
  mm_unit_test(devices SOURCES devices.c LIBRARIES mm_render)
endif()
