if(TARGET mm::egl)
  mm_unit_test(devices SOURCES devices.c LIBRARIES mm_render)
endif()
