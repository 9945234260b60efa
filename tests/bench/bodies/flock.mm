# The balls of gas.mm, and each also finds the nearest other in every tick.

var number
state hits = 0
state gaps = 0

func any() = 2*random() - 1

actor ball radius
  body radius, radius^3
  on start
    set self.vx = 3*any()
    set self.vy = 3*any()
    set self.vz = 3*any()
  end
  on tick
    set gaps = gaps + distance(self, nearest(ball))
  end
  on collide
    set hits = hits + 0.5
  end
end

on start
  let half = 1.1*number^(1/3)
  repeat number
    identity
    translate half*any(), half*any(), half*any()
    spawn ball 0.4 + 0.2*random()
  end
end
