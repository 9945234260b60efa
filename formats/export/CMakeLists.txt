pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

mm_part(export
  baked_animation.c decompose.c draw_ids.c export.c exporter.c glb.c gltf.c gltf_meshes.c
  gltf_nodes.c motion.c obj.c png.c solid.c still.c stl.c variants.c)
target_link_libraries(mm_export PRIVATE PkgConfig::CJSON PkgConfig::DEFLATE)
