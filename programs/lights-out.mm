# Lights Out: put out every light, in as few clicks as you can.
#
#   click   switch a tile and its four neighbours        r   a new board

include "std/easing.mm"

const side = 5
const shuffles = 5                  # a board is made by clicking, so it can always be solved
const middle = (side - 1)/2

state lit[side^2] = 0
state glow[side^2] = 0              # follows `lit`, a little late
state best[5] = 0                   # the fewest clicks first; 0 is an empty row
state clicks = 0
state pointed = -1                  # the tile under the pointer, or -1
state won = 0

# Tiles are numbered row by row. Off the board, this gives -1.
func tileAt(column, row) = select(min(column, row) >= 0 and max(column, row) < side,
                                  column + side*row, -1)

def switchAround tile
  repeat 5 as i
    let neighbour = tileAt(tile % side + choose(i, 0, 1, -1, 0, 0),
                           floor(tile/side) + choose(i, 0, 0, 0, 1, -1))
    if neighbour >= 0
      set lit[neighbour] = not lit[neighbour]
    end
  end
end

# Each row keeps the better score, and passes the other down.
def record score
  repeat size(best) as i
    if score > 0 and (best[i] == 0 or score < best[i])
      let displaced = best[i]
      set best[i] = score
      set score = displaced
    end
  end
end

on start
  set clicks = 0
  set won = 0
  repeat size(lit) as tile
    set lit[tile] = 0
  end
  repeat shuffles as row            # one in each row, so that no two undo each other
    switchAround tileAt(floor(side*random()), row)
  end
end

on tick
  # Go to the camera, then along the pointer's ray until y is 0: that is the place on the board.
  atPointer
  translate z here.y/min(ahead.y, -0.01)
  set pointed = tileAt(round(here.x + middle), round(here.z + middle))

  if pressed("r") or (won and pressed("mouse1"))
    restart
  else if pressed("mouse1") and pointed >= 0
    switchAround pointed
    set clicks = clicks + 1
  end

  let burning = 0
  repeat size(lit) as tile
    set burning = burning + lit[tile]
    set glow[tile] = approach(glow[tile], lit[tile], 6*dt)
  end
  if burning == 0 and not won
    set won = 1
    record clicks
  end
end

push
  translate 0, 9.5, 6
  lookAt 0, 0, 0.1
  camera 33deg
pop
sky 0.04,0.05,0.11, 0.04,0.05,0.11
ambient 0.45, 0.5, 0.7
color 0.2, 0.22, 0.34
drawBox -middle - 0.7,-0.5,-middle - 0.7, middle + 0.7,-0.2,middle + 0.7

repeat size(lit) as tile
  let k = glow[tile]
  let hover = 0.15*(tile == pointed)
  push
    translate tile % side - middle, 0, floor(tile/side) - middle
    translate y won*0.15*(1 + sin(6*t - 2*length(here.x, here.z)))      # a wave, for a win
    color mix(0.3, 1, k) + hover*(1 - k), mix(0.34, 0.72, k) + hover, mix(0.52, 0.25, k) + hover
    material 0, 0.5, 0.8*k
    drawBox -0.43,-0.2,-0.43, 0.43,0.1*k,0.43
    if k > 0
      translate y 0.6
      pointLight 0.35*k, 0.22*k, 0.08*k, 2.2
    end
  pop
end

color 1, 1, 1
text 0.04, 0.06, 0.05, "clicks {}", clicks
text 0.96, 0.06, 0.05, "best"
if won
  text 0.5, 0.97, 0.05, "All out! Click for another board."
else if clicks == 0
  text 0.5, 0.06, 0.05, "Put out every light."
end
color 1, 0.8, 0.4
repeat size(best) as i
  text 0.96, 0.14 + 0.065*i, 0.045, "{}", select(best[i] > 0, best[i], "-")
end
