# Each target is a test that replays its samples. With MM_FUZZ, which `run` sets, it is a libFuzzer
# program instead.
option(MM_FUZZ "Link the fuzz targets with libFuzzer" OFF)

add_library(fuzz_support STATIC fuzz.c)
target_link_libraries(fuzz_support PUBLIC mm_grammar mm_cli_trace)
mm_source_target(fuzz_support)

foreach(target source editor bytecode model bvh urdf input golden)
  add_executable(fuzz_${target} ${target}.c)
  target_link_libraries(fuzz_${target} PRIVATE fuzz_support)
  mm_source_target(fuzz_${target})
  if(MM_FUZZ)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  else()
    file(GLOB samples CONFIGURE_DEPENDS samples/${target}/*)
    target_sources(fuzz_${target} PRIVATE replay.c)
    add_test(NAME fuzz_${target} COMMAND fuzz_${target} ${samples})
  endif()
endforeach()

target_sources(fuzz_urdf PRIVATE ${PROJECT_SOURCE_DIR}/cli/importing/names.c)
target_link_libraries(fuzz_urdf PRIVATE mm_urdf)

add_executable(fuzz_pack pack.c)
target_link_libraries(fuzz_pack PRIVATE mm_grammar)
mm_source_target(fuzz_pack)

foreach(mutator code_mutator number_mutator)
  add_library(fuzz_${mutator} OBJECT ${mutator}.c)
  target_link_libraries(fuzz_${mutator} PRIVATE mm_vm)
  mm_source_target(fuzz_${mutator})
endforeach()
if(MM_FUZZ)
  target_link_libraries(fuzz_bytecode PRIVATE fuzz_code_mutator)
  foreach(target model bvh urdf input)
    target_link_libraries(fuzz_${target} PRIVATE fuzz_number_mutator)
  endforeach()
endif()
