mm_sources(sources .)
mm_part(files ${sources})
