# The page's three WebAssembly modules. web/build runs this, and bundles each with its worker.
#
#   player      the VM, the renderer and the studio: all that an exported page needs
#   studio      the same with the assembler and the editor's analysis, but not the readers of images
#               and models. The playground's workers share it, so the VM is downloaded once
#   converter   the assembler with those readers, and the exporters

# Nothing is loaded as a shared library. Only the VM and the renderer's batches run in every frame,
# so the rest is compiled for a short download.
set(parts files import export scene gl studio)
list(TRANSFORM parts PREPEND mm_)
set_target_properties(mm_vm mm_grammar ${parts} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
foreach(target mm_grammar mm_files mm_import mm_export mm_gl mm_studio)
  target_compile_options(${target} PRIVATE -Os)
endforeach()

# Lane numbers are kept in 64 bits.
target_compile_options(mm_vm PRIVATE -Wno-shorten-64-to-32)

# The assembler's library comes with the readers, which only the converter should have.
get_target_property(sources mm_grammar SOURCES)
list(FILTER sources EXCLUDE REGEX "OBJECTS:mm_import")
set_target_properties(mm_grammar PROPERTIES
  SOURCES "${sources}" LINK_LIBRARIES mm_vm INTERFACE_LINK_LIBRARIES mm_vm)

if(EMSCRIPTEN_VERSION VERSION_LESS 3.1.27)
  set(MM_WASM_STACK -sTOTAL_STACK=8MB)
else()
  set(MM_WASM_STACK -sSTACK_SIZE=8MB)
endif()

# mm_module(NAME SOURCE...): NAME.wasm, and NAME.js, which loads it.
function(mm_module name)
  set(library ${CMAKE_CURRENT_SOURCE_DIR}/c/library.js)
  list(TRANSFORM ARGN PREPEND c/)
  add_executable(web_${name} c/bridge.c c/json.c c/names.c ${ARGN})
  set_target_properties(web_${name} PROPERTIES OUTPUT_NAME ${name})
  mm_source_target(web_${name})
  target_compile_options(web_${name} PRIVATE -Os)
  target_link_options(web_${name} PRIVATE --no-entry -sMODULARIZE -sENVIRONMENT=worker
    -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB ${MM_WASM_STACK}
    -sEXPORTED_FUNCTIONS=_malloc,_free "SHELL:--js-library '${library}'")
  set_target_properties(web_${name} PROPERTIES LINK_DEPENDS ${library})
endfunction()

set(playing canvas.c commands.c film.c scene.c state.c step.c studio.c)
mm_module(player ${playing})
mm_module(studio ${playing} editor.c no_readers.c project.c)
foreach(target web_player web_studio)
  target_link_libraries(${target} PRIVATE mm_studio mm_gl mm_scene mm_vm)
  target_link_options(${target} PRIVATE -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=GL
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
endforeach()
target_link_libraries(web_player PRIVATE mm_files)
target_link_libraries(web_studio PRIVATE mm_grammar)

mm_module(converter convert.c project.c scene.c)
target_link_libraries(web_converter PRIVATE mm_grammar mm_import mm_export)

list(GET MM_FONT_FILES 0 font)
configure_file(${font} font.ttf COPYONLY)

add_custom_target(web DEPENDS web_player web_studio web_converter)

add_subdirectory(${PROJECT_SOURCE_DIR}/tests/wasm ${PROJECT_BINARY_DIR}/tests/wasm)
