target_sources(mm_vm PRIVATE
  ray.c ray_space.c)
