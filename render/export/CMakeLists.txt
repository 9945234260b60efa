pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)

target_sources(mm_render PRIVATE
  export.c exporter.c solid.c
  still.c obj.c stl.c
  factors.c motion.c sightings.c take.c wardrobe.c
  glb.c gltf.c gltf_meshes.c gltf_nodes.c)
target_link_libraries(mm_render PRIVATE PkgConfig::CJSON)
