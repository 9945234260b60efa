# The tree of tree.mm, with its forks written out as calls, so that nothing runs in lanes.
def shoot fork, depth, phase
  push
    rotate y fork*tau/3
    rotate x 0.6 + 0.1*sin(2*t + phase)
    branch depth - 1, phase + fork + 1
  pop
end

def branch depth, phase
  drawBox -0.05,0,-0.05, 0.05,1,0.05
  if depth > 1
    translate y 1
    scale 0.7
    shoot 0, depth, phase
    shoot 1, depth, phase
    shoot 2, depth, phase
  end
end

branch 11, 0
