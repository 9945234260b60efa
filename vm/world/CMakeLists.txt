target_sources(mm_vm PRIVATE
  actions.c actors.c box_tree.c collide.c events.c history.c ids.c input.c input_file.c inspect.c
  keys.c nearest.c octree.c overlaps.c queries.c ray.c ray_space.c seek.c sight.c stage.c state.c
  survey.c tick.c world.c)
