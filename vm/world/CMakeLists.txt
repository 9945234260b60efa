target_sources(mm_vm PRIVATE
  actions.c actors.c collide.c events.c history.c input.c input_file.c inspect.c keys.c
  previous_frame.c program_usage.c queries.c seek.c simulation.c state.c tick.c world.c)
