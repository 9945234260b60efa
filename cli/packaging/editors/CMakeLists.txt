# Highlighting for Vim, and an extension for VS Code. The words come from the tables of opcodes and statements.
set(opcode_table ${PROJECT_SOURCE_DIR}/vm/program/opcode_table.h)
set(statement_table ${PROJECT_SOURCE_DIR}/grammar/tree/words.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${opcode_table} ${statement_table})
file(READ ${opcode_table} opcodes)
file(READ ${statement_table} statements)

set(VALUE time pi tau none dt) # these have no row of their own
string(REGEX MATCHALL "X\\([A-Z_]+, \"[A-Za-z]+\"" STATEMENT "${statements}")

foreach(form STATEMENT INSTRUCTION FUNCTION VALUE)
  string(REGEX MATCHALL "\"[A-Za-z0-9]+\", +${form}," rows "${opcodes}")
  list(APPEND ${form} ${rows})
  list(TRANSFORM ${form} REPLACE ".*\"(.+)\".*" "\\1")
  list(REMOVE_DUPLICATES ${form})
  list(JOIN ${form} "|" ${form}S)
endforeach()

foreach(file vim/ftdetect/motionmachine.vim vim/ftplugin/motionmachine.vim
    vim/syntax/motionmachine.vim vscode/package.json vscode/language-configuration.json
    vscode/motionmachine.tmLanguage.json)
  configure_file(${file}.in ${PROJECT_BINARY_DIR}/editors/${file} @ONLY)
endforeach()

# A .vsix is a zip file. The extension uses no package, so making it needs neither npm nor a network.
set(vscode ${PROJECT_BINARY_DIR}/editors/vscode)
set(vsix ${PROJECT_BINARY_DIR}/editors/motionmachine.vsix)
configure_file(vscode/extension.js ${vscode}/extension.js COPYONLY)
configure_file(vscode/connection.js ${vscode}/connection.js COPYONLY)
configure_file(vscode/extension.vsixmanifest.in extension.vsixmanifest @ONLY)
configure_file(vscode/content-types.xml "[Content_Types].xml" COPYONLY)
file(COPY ${vscode}/ ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION extension)
execute_process(
  COMMAND ${CMAKE_COMMAND} -E tar cf ${vsix} --format=zip
    extension extension.vsixmanifest "[Content_Types].xml"
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)

install(DIRECTORY ${PROJECT_BINARY_DIR}/editors DESTINATION ${data})
