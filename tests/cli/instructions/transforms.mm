# Every form of every transform. test_instructions.py multiplies these lines out by itself.
rotate y pi/2
translate x 1
push
  rotate x 0.3 + t
  rotate z -1.1
  translate y 2
  translate z -0.5
  push
    rotate 1,2,3, 0.7
    translate 1, -2, 3
    scale 2
    scale x -1
    scale y 0.5
    scale z 3
    drawBox 0,0,0, 1,1,1
  pop
  scale 1, 2, 0.25
  lookAt 4, 1, -3
  push
    identity
    scale 0
  pop
pop
drawSphere 1
