# A surface that waves, in a perfect loop: every curve of time here repeats in `period` seconds.
# For motion blur:  mm render programs/waves.mm --blur 16 --shutter 1 -o waves.mp4

include "std/color.mm"

param arms = 3, 0, 8
param ripples = 2.5, 0, 6
param rows = 64, 4, 128             # try a few, to see the cells

const period = 3
const rim = 4
duration period

# Spiral arms that run outwards, from -1 to 1. u goes round, and v from the middle to the rim.
func wave(u, v) = sin(tau*(round(arms)*u + ripples*v - t/period))
func swell(u, v) = 0.55*wave(u, v)*sin(pi*v)^2

push
  translate 0, 6.6, 8.4
  lookAt 0, -0.35, 0
  camera 36deg
pop
sky 0.5,0.45,0.8, 0.07,0.05,0.16
material 0.1, 0.3

surface 3*round(rows), round(rows) as u, v
  rotate y -tau*u
  translate rim*v, swell(u, v), 0
  hsv 0.78 + 0.45*swell(u, v), 0.75, 0.8 + 0.35*swell(u, v)
end

# Beads race round on the waves, fast enough to blur.
color 1, 0.95, 0.8
material 0, 0.3, 0.7
repeat 18 as bead
  let u = bead/18 - t/period
  let v = 0.35 + 0.25*(bead % 3)
  push
    rotate y -tau*u
    translate rim*v, swell(u, v) + 0.09, 0
    drawSphere 0.09
  pop
end
