target_sources(mm_vm PRIVATE keys.c)
