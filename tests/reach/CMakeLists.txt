mm_unit_test(reach_block SOURCES block.c ../vm/digest.c LIBRARIES mm_grammar)
mm_unit_test(reach_chains SOURCES chains.c LIBRARIES mm_grammar)
