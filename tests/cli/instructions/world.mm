# What a tick can do. The dart flies 1 a second along -z, and leaves a mark at its tip on Space.
param pace = 2, 0, 4
state starts = 0
state luck = 0
state flier = none

actor dart speed
  on tick
    translate z -speed*dt
  end
  on draw
    translate y 1
    joint "tip"
    drawSphere 0.1
  end
end

actor mark
  on tick
    if self.age > 0.99
      despawn
    end
  end
end

on start
  set starts = starts + 1
  set luck = random()
  translate x 3
  spawn dart pace
  set flier = nearest(dart)
end

on tick
  if pressed("space")
    at flier, "tip"
    spawn mark
  end
  if pressed("r")
    restart
  end
end

at flier
drawBox 0,0,0, 1,1,1
