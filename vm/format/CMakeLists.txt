target_sources(mm_vm PRIVATE checksum.c load.c load_assets.c reader.c save.c)
