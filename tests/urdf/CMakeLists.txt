mm_script_test(urdf test_urdf.py)
