# Balls on a floor, at one density whatever their number, that each turn and look at what lies ahead.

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
  let half = sqrt(number)
  repeat number
    identity
    translate half*any(), 0, half*any()
    rotate y pi*any()
    spawn ball
  end
end
