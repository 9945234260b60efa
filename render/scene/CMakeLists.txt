mm_sources(sources .)
mm_part(scene ${sources})
mm_embed(mm_scene mm_fonts ${MM_FONT_FILES})
target_link_libraries(mm_scene PRIVATE mm::cglm mm::stb)
