# The crowd's first figure, seen as OpenSCAD sees figure.scad. Run it with --set figures=1.
include "../../../programs/crowd.mm"

translate -100, 1, -100
translate 3, 1, -4.5
lookAt -100, 0.85, -100
camera 22.5deg
