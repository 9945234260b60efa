pkg_check_modules(MM_IMPORTERS REQUIRED assimp stb)

target_sources(mm_grammar PRIVATE
  bvh.c bvh_read.c bvh_write.c
  asset.c file.c gltf.c image.c look.c mesh.c mtl.c obj.c orientation.c
  ply.c scene.c span.c stl.c)
target_include_directories(mm_grammar SYSTEM PRIVATE ${MM_IMPORTERS_INCLUDE_DIRS})
target_link_libraries(mm_grammar PRIVATE ${MM_IMPORTERS_LDFLAGS})
