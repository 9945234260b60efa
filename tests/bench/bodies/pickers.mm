# Balls at one density, whatever their number, that each turn and look at what lies ahead.

var number
state hits = 0

func any() = 2*random() - 1

actor ball
  on tick
    rotate y 0.05
    set hits = hits + (pick() != none)
  end
  on draw
    drawSphere 0.5
  end
end

on start
  let half = 1.1*number^(1/3)
  repeat number
    identity
    translate half*any(), half*any(), half*any()
    rotate x pi*any()
    spawn ball
  end
end
