pkg_check_modules(MM_IMPORTERS REQUIRED assimp stb)

mm_part(import
  asset.c bvh.c bvh_read.c bvh_write.c gltf.c image.c material.c mesh.c mtl.c obj.c orientation.c
  ply.c scene.c span.c stl.c)
target_include_directories(mm_import SYSTEM PRIVATE ${MM_IMPORTERS_INCLUDE_DIRS})
target_link_libraries(mm_import PRIVATE ${MM_IMPORTERS_LDFLAGS})
