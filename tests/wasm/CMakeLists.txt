# web/CMakeLists.txt adds this folder to the WebAssembly build.
set(cli ${PROJECT_SOURCE_DIR}/cli)
mm_sources(sources ${cli}/common ${cli}/golden ${cli}/marking ${cli}/trace)
list(FILTER sources EXCLUDE REGEX "/common/(view|watch)[^/]*$")
foreach(command asm bench test trace)
  list(APPEND sources ${cli}/commands/${command}.c)
endforeach()

add_executable(wasm_mm EXCLUDE_FROM_ALL mm.c ${sources})
set_target_properties(wasm_mm PROPERTIES OUTPUT_NAME mm)
mm_source_target(wasm_mm)
target_compile_options(wasm_mm PRIVATE -O1)
target_link_libraries(wasm_mm PRIVATE mm_grammar mm_import mm_scene)
# Optimising while linking takes long, and changes no result. With the module inside the script,
# the loader of an old emcc does not try Node's fetch() on a path.
target_link_options(wasm_mm PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME
  -sWASM_ASYNC_COMPILATION=0 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB ${MM_WASM_STACK})
