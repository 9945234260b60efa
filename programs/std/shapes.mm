# More shapes. Each takes the current paint, and leaves the matrix as it was.

# A doughnut that lies about the y axis. `radius` reaches the middle of its dough.
def drawTorus radius, thickness
  surface 48, 16 as u, v
    rotate y tau*u
    translate x radius
    rotate z tau*v
    translate x thickness
  end
end

# What a line sweeps as it goes round the y axis. If it rises, its front faces outwards.
def drawBand radius0, level0, radius1, level1
  surface 48, 1 as u, v
    rotate y tau*u
    translate mix(radius0, radius1, v), mix(level0, level1, v), 0
  end
end

# A flat ring that faces +y.
def drawRing outer, inner
  drawBand outer, 0, inner, 0
end

# A hollow cylinder that stands on the origin, along +y.
def drawTube outer, inner, top
  let low = min(top, 0)
  let high = max(top, 0)
  drawBand outer, low, outer, high
  drawBand outer, high, inner, high
  drawBand inner, high, inner, low
  drawBand inner, low, outer, low
end

# From the origin to a point, as drawRod goes. `radius` is the shaft's.
def drawArrow dx, dy, dz, radius
  let span = length(dx, dy, dz)
  let head = min(8*radius, span/2)
  if span > 0
    push
      rotate y atan2(dx, dz)
      rotate x atan2(length(dx, dz), dy)
      drawCylinder radius, span - head
      translate y span - head
      drawCone 3*radius, head
    pop
  end
end

def drawRodBetween x0, y0, z0, x1, y1, z1, radius
  push
    translate x0, y0, z0
    drawRod x1 - x0, y1 - y0, z1 - z0, radius
  pop
end

# A centred square of lines on the ground, with `cells` cells along each side.
def drawGrid side, cells
  repeat cells + 1 as i
    let offset = side*(i/cells - 0.5)
    drawLine offset,0,-side/2, offset,0,side/2, 0.0015
    drawLine -side/2,0,offset, side/2,0,offset, 0.0015
  end
end
