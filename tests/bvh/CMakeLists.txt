mm_script_test(bvh test_import.py)
