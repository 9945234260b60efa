mm_part(film
  ffmpeg.c film.c numbered.c sheet.c shoot.c video.c)
target_link_libraries(mm_film PRIVATE Threads::Threads)
