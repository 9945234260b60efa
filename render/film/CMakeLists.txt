mm_sources(sources .)
mm_part(film ${sources})
target_link_libraries(mm_film PRIVATE Threads::Threads)
