bench_peer(bench_wave wave.c)
