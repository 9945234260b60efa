# Actors that each find the nearest other, and edge away from it. A spread of 0 starts them all in
# one place.

var number
var spread

func any() = 2*random() - 1

actor seeker
  on tick
    let neighbour = nearest(seeker)
    translate dt*sign(self.x - neighbour.x), dt*sign(self.y - neighbour.y), 0
  end
end

on start
  let half = spread*number^(1/3)
  repeat number
    identity
    translate half*any(), half*any(), half*any()
    spawn seeker
  end
end
