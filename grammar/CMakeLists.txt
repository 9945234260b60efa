find_package(BISON 3.6 REQUIRED)
find_package(FLEX 2.6 REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(syntax ${generated}/grammar/syntax)
file(MAKE_DIRECTORY ${syntax})
bison_target(parser syntax/parser.y ${syntax}/parser.c DEFINES_FILE ${syntax}/parser.h
  COMPILE_FLAGS -Wall)
flex_target(lexer syntax/lexer.l ${syntax}/lexer.c)
set_source_files_properties(${FLEX_lexer_OUTPUTS} ${BISON_parser_OUTPUT_SOURCE} PROPERTIES
  COMPILE_OPTIONS "-Wno-conversion;-Wno-sign-conversion;-Wno-missing-prototypes;-Wno-unused")

mm_sources(sources . tree syntax check emit editor)
mm_library(grammar ${sources} ${FLEX_lexer_OUTPUTS} ${BISON_parser_OUTPUTS})
target_include_directories(mm_grammar PRIVATE ${generated})
target_link_libraries(mm_grammar PUBLIC mm_vm PRIVATE m)

file(GLOB std_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/programs/std/*.mm)
mm_embed(mm_grammar mm_std_files ${std_files})

mm_bundle(grammar files import)
