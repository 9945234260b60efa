add_library(test_sources STATIC sources.c)
target_include_directories(test_sources PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(test_sources PUBLIC mm_grammar PkgConfig::CMOCKA)

foreach(name text values declarations blocks actors lint files limits code reference locale
    formatter analysis arrays bodies new_words mistakes)
  mm_unit_test(grammar_${name} SOURCES ${name}.c LIBRARIES test_sources)
endforeach()

find_package(Threads REQUIRED)
mm_unit_test(grammar_memory SOURCES memory.c ../memory/heap.c LIBRARIES mm_grammar Threads::Threads)
target_link_options(test_grammar_memory PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

# Turkish has a decimal comma, and its own idea of the small letter of I.
find_program(MM_LOCALEDEF localedef)
if(MM_LOCALEDEF AND EXISTS /usr/share/i18n/locales/tr_TR)
  add_test(NAME grammar_make_locale
    COMMAND ${MM_LOCALEDEF} -i tr_TR -f ISO-8859-9 ${CMAKE_CURRENT_BINARY_DIR}/comma)
  set_tests_properties(grammar_make_locale PROPERTIES FIXTURES_SETUP turkish)
  set_tests_properties(grammar_locale PROPERTIES FIXTURES_REQUIRED turkish)
endif()
set_property(TEST grammar_locale APPEND PROPERTY ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(grammar_locale PROPERTIES SKIP_RETURN_CODE 77)
