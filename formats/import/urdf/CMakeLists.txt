mm_sources(sources .)
mm_part(urdf ${sources})
target_link_libraries(mm_urdf PRIVATE mm::expat)
