mm_part(studio
  adaptive_quality.c camera.c curves.c listing.c notifications.c overlays.c player.c session.c
  stepper.c timeline.c trail.c)
target_include_directories(mm_studio PUBLIC ${PROJECT_SOURCE_DIR}/render/include)
