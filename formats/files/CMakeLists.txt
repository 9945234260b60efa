mm_part(files file.c output.c)
