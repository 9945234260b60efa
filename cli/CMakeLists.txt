# Traces and golden files, which need only the VM.
mm_sources(trace trace)
add_library(mm_cli_trace STATIC
  common/console.c common/options.c common/settings.c common/world.c
  ${trace} golden/compare.c golden/read.c golden/run.c
  $<TARGET_OBJECTS:mm_files>)
target_link_libraries(mm_cli_trace PUBLIC mm_vm m)
mm_source_target(mm_cli_trace)

# What mm and mmplay share. It holds no assembler.
add_library(mm_cli STATIC common/command.c common/files.c common/help.c common/session.c
  common/view.c common/view_options.c)
target_link_libraries(mm_cli PUBLIC mm_cli_trace mm_render)
mm_source_target(mm_cli)

function(mm_command name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE mm_cli)
  mm_source_target(${name})
endfunction()

mm_sources(sources commands importing listing lsp marking)
mm_command(mm mm.c common/source.c common/watch.c golden/search.c ${sources})
target_link_libraries(mm PRIVATE mm_grammar mm_urdf mm::cjson)

mm_command(mmplay mmplay.c)
