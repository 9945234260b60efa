# A tree that forks in three, 11 levels deep. A repeat makes the forks, so they run in lanes.
def branch depth, phase
  drawBox -0.05,0,-0.05, 0.05,1,0.05
  if depth > 1
    translate y 1
    scale 0.7
    repeat 3 as fork
      push
        rotate y fork*tau/3
        rotate x 0.6 + 0.1*sin(2*t + phase)
        branch depth - 1, phase + fork + 1
      pop
    end
  end
end

branch 11, 0
