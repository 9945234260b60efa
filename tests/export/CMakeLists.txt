mm_unit_test(export_decompose SOURCES test_decompose.c LIBRARIES mm_render)
mm_script_test(export_deformations test_deformations.py)
mm_script_test(export_glb test_glb.py)
mm_script_test(export_models test_models.py)
mm_script_test(export_page test_page.py)
mm_script_test(export_programs test_programs.py)
mm_script_test(export_stills test_stills.py)

mm_unit_test(export_host SOURCES test_host.c ../memory/heap.c LIBRARIES mm_render mm_grammar)
target_link_options(test_export_host PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

# A locale with a decimal comma, which few machines have installed.
find_program(MM_LOCALEDEF localedef)
find_file(MM_GERMAN_LOCALE de_DE PATHS /usr/share/i18n/locales NO_DEFAULT_PATH)
if(MM_LOCALEDEF AND MM_GERMAN_LOCALE)
  set(locale ${CMAKE_CURRENT_BINARY_DIR}/comma)
  add_custom_command(OUTPUT ${locale}/LC_NUMERIC
    COMMAND ${MM_LOCALEDEF} -i ${MM_GERMAN_LOCALE} -f ISO-8859-1 ${locale} VERBATIM)
  target_sources(test_export_host PRIVATE ${locale}/LC_NUMERIC)
  set_property(TEST export_host APPEND PROPERTY ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
