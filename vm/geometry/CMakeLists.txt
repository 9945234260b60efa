target_sources(mm_vm PRIVATE
  builder.c culling.c geometry.c mesh.c normals.c polygon.c shapes.c terrain.c unit.c)
