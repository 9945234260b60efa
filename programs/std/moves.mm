# The twelve moves of a figure in its own frame, where forward is -z and up is y.

def moveForward distance
  translate z -distance
end

def moveBack distance
  translate z distance
end

def moveUp distance
  translate y distance
end

def moveDown distance
  translate y -distance
end

def slideLeft distance
  translate x -distance
end

def slideRight distance
  translate x distance
end

def turnLeft angle
  rotate y angle
end

def turnRight angle
  rotate y -angle
end

def lookUp angle
  rotate x angle
end

def lookDown angle
  rotate x -angle
end

# The twists are as the figure itself sees them, looking forward.
def twistCounterClockwise angle
  rotate z angle
end

def twistClockwise angle
  rotate z -angle
end
