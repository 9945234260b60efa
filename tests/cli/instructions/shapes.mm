# Every shape and paint, each a step further along x.
texture orange = "orange.png"

mesh wedge
  face orange
  point 0,0,0
  point 2,0,0
  point 0,3,0
end

joint "base"
drawBox -1,-2,-3, 1,2,3
translate x 1
push
  joint "part {}", 2
  color 1, 0.5, 0, 0.25
  material 1, 0.5
  drawSphere 0.5
  translate x 1
  useTexture orange, 4
  drawCylinder 0.5, 2
  translate x 1
  projectTexture orange, 2
  drawCone 0.5, 2
pop
translate x 3
drawRod 1,2,3, 0.25
translate x 1
drawPlane 4, 6
translate x 1
drawSprite 2
translate x 1
texturedModel wedge
translate x 1
coin orange
