mm_sources(sources .)
mm_part(export ${sources})
target_link_libraries(mm_export PRIVATE mm::cjson mm::deflate)
