mm_unit_test(format SOURCES format.c LIBRARIES mm_grammar)
mm_unit_test(format_version1 SOURCES version1.c LIBRARIES mm_grammar)
mm_unit_test(format_version2 SOURCES version2.c LIBRARIES mm_grammar)
mm_unit_test(format_damage SOURCES damage.c LIBRARIES mm_grammar)
