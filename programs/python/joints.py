#!/usr/bin/env python3
"""Assembles a program with the shared library, and prints where its joints are at some time.

    python3 joints.py humanoid.mm 0.5

If the library is installed where the system does not look, name its folder in LD_LIBRARY_PATH.
"""
import os
import sys
from ctypes import CDLL, c_bool, c_char_p, c_double, c_float, c_size_t, c_uint64, c_void_p
from typing import Any

library = CDLL("libmotionmachine.1.dylib" if sys.platform == "darwin" else "libmotionmachine.so.1")
Matrix = c_float * 16


def declare(name: str, result: Any, *operands: Any) -> Any:
    """ctypes cannot read the headers, and would cut a pointer down to an int if not told."""
    function = getattr(library, f"mm_{name}")
    function.restype, function.argtypes = result, operands
    return function


report_new = declare("report_new", c_void_p)
report_text = declare("report_text", c_char_p, c_void_p)
report_free = declare("report_free", None, c_void_p)
assemble_file = declare("assemble_file", c_void_p, c_char_p, c_void_p, c_void_p)
program_free = declare("program_free", None, c_void_p)
world_new = declare("world_new", c_void_p, c_void_p, c_uint64, c_void_p)
world_draw = declare("world_draw", c_void_p, c_void_p, c_double, c_void_p)
world_free = declare("world_free", None, c_void_p)
joint_count = declare("frame_joint_count", c_size_t, c_void_p)
joint_name = declare("frame_joint_name", c_char_p, c_void_p, c_size_t)
joint_matrix = declare("frame_joint_matrix", c_bool, c_void_p, c_size_t, Matrix)


def print_joints(path: str, time: float) -> bool:
    report = report_new()
    program = assemble_file(os.fsencode(path), None, report)
    world = program and world_new(program, 0, None)
    frame = world and world_draw(world, time, report)
    matrix = Matrix()
    for joint in range(joint_count(frame) if frame else 0):
        joint_matrix(frame, joint, matrix)
        x, y, z = matrix[12:15]  # the last column is the origin
        print(f"{joint_name(frame, joint).decode()}: {x:.4f} {y:.4f} {z:.4f}")
    print(report_text(report).decode(), end="", file=sys.stderr)
    world_free(world)
    program_free(program)
    report_free(report)
    return bool(frame)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(0 if print_joints(sys.argv[1], float(sys.argv[2])) else 1)
