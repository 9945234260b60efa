# Highlighting for Vim and VS Code. The built-in words come from the opcode table.
set(table ${PROJECT_SOURCE_DIR}/vm/program/opcode_table.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(READ ${table} opcodes)

# The words that are syntax, and have no opcode of their own.
set(STATEMENT const var param track duration include texture mesh terrain def func let if else
  repeat each end actor state on set spawn body)
set(VALUE time pi tau none dt)

foreach(form STATEMENT INSTRUCTION FUNCTION VALUE)
  string(REGEX MATCHALL "\"[A-Za-z0-9]+\", +${form}," rows "${opcodes}")
  list(TRANSFORM rows REPLACE "\"(.+)\".*" "\\1")
  list(APPEND ${form} ${rows})
  list(REMOVE_DUPLICATES ${form})
  list(JOIN ${form} "|" ${form}S)
endforeach()

foreach(file vim/ftdetect/motionmachine.vim vim/ftplugin/motionmachine.vim
    vim/syntax/motionmachine.vim vscode/package.json vscode/language-configuration.json
    vscode/motionmachine.tmLanguage.json)
  configure_file(${file}.in ${PROJECT_BINARY_DIR}/editors/${file} @ONLY)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/editors DESTINATION ${data})
