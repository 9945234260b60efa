include "std/easing.mm"
const list[] = 1,  2
# An arm.
def arm a
  hinge z a, -1,1   # bends
  color 1,0,0
  joint "hand"
end
shot 2 as k
reach "hand", 1,1,0
arm list[k]
end
surface 2, 2 as u,v
  translate u, v, 0
end
end
