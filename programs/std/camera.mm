# A camera that follows the current matrix, and looks at its origin from `distance` away.
# With both angles 0 it is straight behind. `around` takes it round by the right side, and
# `above` raises it. The current matrix stays as it was.

def chaseCamera distance, around, above
  push
    rotate y around
    rotate x -above
    translate z distance
    camera
  pop
end
