# Three balls, of which the second and third move.
repeat 3 as i
  push
    translate 3*i - 3.4 + choose(i, 0, 5, 14)*t, 0, 0
    color 1, 0.55, 0.25
    drawSphere 0.7
  pop
end
translate z 10
orthoCamera 3.6
