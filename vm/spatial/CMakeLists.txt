target_sources(mm_vm PRIVATE
  box_tree.c ids.c nearest.c octree.c overlaps.c)
