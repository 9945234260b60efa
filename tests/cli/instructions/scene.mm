# What is not a shape.
push
  translate 0, 2, 5
  scale 3
  camera 45deg
pop
push
  rotate x -pi/2
  light 1, 1, 0.5
pop
sky 0,0,1, 1,1,1
fog 0.5,0.5,0.5, 40
color 1, 0, 0
text 0.5, 0.25, 0.125, "time {.2}", t
drawRect 0, 1, 0.5, 0.25
print "drawn at {}", t
