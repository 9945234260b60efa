pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(CGLM REQUIRED cglm)
find_path(MM_FONT_DIR DejaVuSans.ttf REQUIRED DOC "The folder of the DejaVu fonts"
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu TTF truetype)

mm_sources(sources .)
mm_part(scene ${sources})
mm_embed(mm_scene mm_fonts ${MM_FONT_DIR}/DejaVuSans.ttf ${MM_FONT_DIR}/DejaVuSansMono.ttf)
target_include_directories(mm_scene SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_link_libraries(mm_scene PRIVATE PkgConfig::STB)
