# Flying by the twelve intents: the arrow keys, alone, with Ctrl and with Alt.

include "std/moves.mm"

# For an actor's `on tick`: `speed` is in units a second, and `turnRate` in radians a second.
# Every move is in the actor's own frame, so no direction is special and nothing locks.
def fly speed, turnRate
  moveForward    speed*dt*(movingForward - movingBack)
  moveUp         speed*dt*(movingUp - movingDown)
  slideRight     speed*dt*(slidingRight - slidingLeft)
  turnLeft       turnRate*dt*(turningLeft - turningRight)
  lookUp         turnRate*dt*(lookingUp - lookingDown)
  twistClockwise turnRate*dt*(twistingClockwise - twistingCounterClockwise)
end
