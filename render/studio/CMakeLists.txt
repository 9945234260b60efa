mm_sources(sources .)
mm_part(studio ${sources})
target_include_directories(mm_studio PUBLIC ${PROJECT_SOURCE_DIR}/render/include)
