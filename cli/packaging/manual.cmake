# Writes mm.1 from mm.1.in and the help of the command MM. The build runs this.

# help(VARIABLE [TOPIC]): that help, with what is special to roff escaped.
function(help variable)
  execute_process(COMMAND ${MM} help ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

help(overview)
string(REGEX MATCHALL "\n  [a-z]+" names "${overview}")
set(COMMANDS "")
foreach(name IN LISTS names)
  string(STRIP ${name} name)
  help(text ${name})
  string(REGEX REPLACE "^Usage: ([^\n]*)" ".SS \"\\1\"" text "${text}")
  string(REGEX REPLACE "\n  (\\\\-[^ \n]+( [^ \n]+)*)  +" "\n.TP\n.B \\1\n" text "${text}")
  string(REPLACE "\nOptions:\n" "" text "${text}")
  string(REPLACE "\n\n" "\n.PP\n" text "${text}")
  string(APPEND COMMANDS "${text}")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)

help(LIMITS limits)
string(REGEX REPLACE "\n+  ([a-z]+) +([0-9]+)  " "\n.TP\n.B \\1=\\2\n" LIMITS "${LIMITS}")
string(STRIP "${LIMITS}" LIMITS)

configure_file(${CMAKE_CURRENT_LIST_DIR}/mm.1.in mm.1 @ONLY)
file(TOUCH mm.1)
