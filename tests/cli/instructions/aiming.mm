# Transforms that are more than a move, a turn or a scale.
push
  transform 1,2,0,5, 0,1,0,6, 0,0,3,7
  joint "sheared"
pop
push
  aim x 0, 4, 0
  joint "aimed"
pop
push
  aim 0,0,2, 9,0,0, 0.5
  joint "halfway"
pop
push
  hinge z 3, 0, pi/2
  hinge 2,0,0, 0
  translate up.x, right.y, 0
  joint "held"
pop
reach "tip", 1, 1, 0
  hinge z 0.2
  translate x 1
  hinge z 1, 0, 3
  translate x 1
  joint "tip"
end
