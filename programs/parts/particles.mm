# The particles of aurua.mm. Each is an actor that is drawn by its age, and removes itself.

include "std/moves.mm"

def launch speed
  set self.vx = speed*ahead.x
  set self.vy = speed*ahead.y
  set self.vz = speed*ahead.z
end

def expireAfter life
  if self.age >= life
    despawn
  end
end

actor puff size, life
  on start                                          # drift off sideways, in any direction
    twistClockwise tau*random()
    lookUp 90deg
    launch 0.15 + 0.35*random()
  end

  on tick
    expireAfter life
  end

  on draw
    color 0.85, 0.88, 0.92, 1 - self.age/life
    drawSprite size*sqrt(8*self.age)
  end
end

actor spark
  on start
    turnLeft tau*random()
    lookUp 1.5*random()
    launch 3 + 6*random()
  end

  on tick
    set self.vy = self.vy - 14*dt
    expireAfter 0.6
  end

  on draw
    color 1, 1 - self.age, 0.6 - self.age
    drawSprite 0.55 - 0.8*self.age
  end
end

def sparks number
  repeat number
    spawn spark
  end
end
