# Geometry that moves, arrays, and an actor that falls from the pointer.
const heights[] = 0, 2
state falls[1] = 0

actor stone
  on tick
    accelerate 0, -2, 0
    set falls[0] = falls[0] + 1
  end
end

on tick
  if count(stone) == 0
    atPointer
    spawn stone
  end
end

orthoCamera 2
let sum = 0
repeat size(heights) as i
  set sum = sum + heights[i]
end
surface 1, 1 as u, v
  translate u, v*sum, 0
end
curve 1, 0.5 as u
  translate z u
end
mesh
  face
  point 0, 0, 0
  point t, 0, 0
  point 0, 1, 0
end
