mm_unit_test(export_factors SOURCES test_factors.c LIBRARIES mm_render)
mm_script_test(export_glb test_glb.py)
mm_script_test(export_programs test_programs.py)
mm_script_test(export_stills test_stills.py)
