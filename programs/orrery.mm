# A clockwork solar system. One shaft drives six pairs of gears, and each pair turns a tube that
# carries a planet. No planet's speed is written down: it follows from the counts of teeth.

include "std/materials.mm"

param explode = 0, 0, 1             # lifts the layers apart, to show the tubes
param tilt = 23.4, 0, 90            # of the Earth's axis, in degrees

# In two turns of the shaft every planet makes a whole number of orbits, so the film loops.
const period = 24
duration period
var shaft = -2*tau*t/period

# Meshes. These defs run once, when assembling, and every part is made of wedges.

const toothSize = 0.025             # a gear's radius for each tooth, so that any two gears mesh
const pairTeeth = 60                # every pair has this many, so all span the same distance
const shaftOffset = pairTeeth*toothSize
const thickness = 0.09

def corner radius, angle, level
  point radius*cos(angle), level, -radius*sin(angle)
end

def wall radius1, angle1, radius2, angle2
  face
  corner radius1, angle1, 0
  corner radius2, angle2, 0
  corner radius2, angle2, thickness
  corner radius1, angle1, thickness
end

# A slab about the x axis, from one radius to another, with half its angle at each.
def wedge inner, innerAngle, outer, outerAngle
  repeat 2 as side
    push
      translate y thickness*(1 - side)
      scale y 1 - 2*side            # the underside is the top in a mirror
      face
      corner inner, -innerAngle, 0
      corner outer, -outerAngle, 0
      corner outer, outerAngle, 0
      corner inner, innerAngle, 0
    pop
  end
  wall inner, -innerAngle, outer, -outerAngle
  wall outer, -outerAngle, outer, outerAngle
  wall outer, outerAngle, inner, innerAngle
  wall inner, innerAngle, inner, -innerAngle
end

# The first tooth points along x.
def gear teeth
  let radius = teeth*toothSize
  let root = radius - 2*toothSize
  let pitch = tau/teeth
  repeat teeth
    wedge 0.8*root, pitch/2, root, pitch/2
    wedge root - toothSize/4, 0.32*pitch, radius + 1.6*toothSize, 0.1*pitch
    rotate y pitch
  end
  repeat 6
    wedge 0.05, 0.8, 0.82*root, 0.05
    rotate y tau/6
  end
end

# A mesh takes no operands, so each size gets its own.
mesh gear12
  gear 12
end
mesh gear15
  gear 15
end
mesh gear20
  gear 20
end
mesh gear24
  gear 24
end
mesh gear30
  gear 30
end
mesh gear36
  gear 36
end
mesh gear40
  gear 40
end
mesh gear45
  gear 45
end
mesh gear48
  gear 48
end

def band inner, outer
  repeat 96
    wedge inner, pi/96, outer, pi/96
    rotate y tau/96
  end
end

mesh ring
  band 0.72, 1
end

mesh dial
  band 2.85, 2.88
  band 3.12, 3.15
  repeat 72 as i
    wedge select(i % 6, 3.02, 2.88), 0.004, 3.12, 0.004
    rotate y tau/72
  end
end

# The works. Layer 0 is Mercury's: the lowest gear, on the thinnest tube, with the highest arm.

var spacing = 0.22 + 0.15*explode
func gearLevel(layer) = 0.2 + layer*spacing
func armLevel(layer) = gearLevel(6) + 0.1 + (5 - layer)*0.6*spacing
var eclipticLevel = armLevel(0) + 0.75

# Meshed gears turn opposite ways, and pass the same number of teeth.
func orbit(teeth) = -shaft*(pairTeeth - teeth)/teeth

# Draws one pair of gears, a tube and an arm, and leaves the matrix at the planet's centre. `teeth`
# counts those of `wheel`, on the tube; `driver`, on the shaft, has the rest of the pair's.
def drive name, layer, teeth, wheel, driver, reach, start
  let tube = 0.055 + 0.018*layer
  push
    translate shaftOffset, gearLevel(layer), 0
    rotate y shaft + pi + pi/(pairTeeth - teeth)    # half a tooth on, so a gap meets a tooth
    copper
    texturedModel driver
    drawCylinder 0.13, 1.4*thickness
  pop
  rotate y orbit(teeth)
  translate y gearLevel(layer)
  joint "{} wheel", name
  brass
  texturedModel wheel
  drawCylinder tube, armLevel(layer) - gearLevel(layer)
  translate y armLevel(layer) - gearLevel(layer)
  rotate y start
  drawCylinder tube + 0.05, 0.06
  translate y 0.03
  drawRod reach,0,0, 0.024
  translate x reach
  drawSphere 0.05
  let rise = eclipticLevel - here.y
  drawRod 0,rise,0, 0.016
  translate y rise
  rotate y -orbit(teeth) - start    # undo the arm's turn: a planet's axis keeps its direction
  joint name
end

# `turns` counts its orbits in one period. It hangs from its planet's post by a bent wire.
def moon name, reach, size, turns
  let drop = 0.3 + reach/4
  push
    rotate y turns*tau*t/period + tau*hash(reach)
    translate y -drop
    brass
    drawSphere 0.035
    drawRod reach,0,0, 0.009
    translate x reach
    drawRod 0,drop,0, 0.009
    translate y drop
    joint name
    plastic 0.9, 0.88, 0.82
    drawSphere size
  pop
end

# A sphere in the current paint, with four flatter ones of another colour that just show through.
def stripes radius, r, g, b
  drawSphere radius
  plastic r, g, b
  repeat 4 as i
    push
      let level = (i - 1.5)*0.4*radius
      translate y level
      scale y 0.45
      drawSphere 1.012*sqrt(radius^2 - level^2)
    pop
  end
end

# The scene

sky 0.15,0.17,0.3, 0.9,0.75,0.55    # out of sight, but it is what the metal mirrors
push
  translate y 1.15 + 0.8*explode
  rotate y -8deg
  rotate x -22deg
  translate z 15 + 3*explode
  camera 26deg
pop
push
  rotate y -55deg
  rotate x -55deg
  light 1, 0.93, 0.8
pop
push                                # from behind, to glint on the gears
  rotate y 150deg
  rotate x -35deg
  light 0.55, 0.55, 0.6
pop

push                                # the table, the plinth and its dial
  translate y -0.36
  matte 0.06, 0.07, 0.12
  drawPlane 120, 120
  color 0.36, 0.15, 0.07
  material 0, 0.7
  drawCylinder 3.45, 0.14
  drawCylinder 3.3, 0.32
  matte 0.09, 0.17, 0.36
  drawCylinder 3.22, 0.36
  translate y 0.275
  gold
  texturedModel dial
pop

push
  translate x shaftOffset
  rotate y shaft
  joint "shaft"
  steel
  drawCylinder 0.06, gearLevel(6) - 0.04
pop

push
  steel
  drawCylinder 0.035, eclipticLevel
  translate y eclipticLevel
  joint "Sun"
  glowing 1, 0.64, 0.28
  drawSphere 0.45
  color 1, 0.6, 0.2, 0.8
  drawSprite 2.6
pop

push
  drive "Mercury", 0, 12, gear12, gear48, 0.72, 160deg
  plastic 0.6, 0.56, 0.52
  drawSphere 0.08
pop
push
  drive "Venus", 1, 15, gear15, gear45, 1.05, -35deg
  plastic 0.95, 0.8, 0.5
  drawSphere 0.14
pop
push
  drive "Earth", 2, 20, gear20, gear40, 1.65, -140deg
  moon "Moon", 0.3, 0.05, 12
  rotate z tilt*1deg
  steel
  drawRod 0,0.24,0, 0.008
  plastic 0.1, 0.4, 0.85
  drawSphere 0.16
pop
push
  drive "Mars", 3, 24, gear24, gear36, 2.2, 20deg
  plastic 0.8, 0.27, 0.12
  drawSphere 0.11
pop
push
  drive "Jupiter", 4, 30, gear30, gear30, 3, 165deg
  repeat 3 as i                     # each goes round once for two of the one inside it
    moon choose(i, "Io", "Europa", "Ganymede"), 0.42 + 0.1*i, 0.04, 12/2^i
  end
  plastic 0.93, 0.82, 0.66
  stripes 0.31, 0.72, 0.42, 0.25
pop
push
  drive "Saturn", 5, 40, gear40, gear20, 4.35, 8deg
  moon "Titan", 0.62, 0.05, 5
  rotate x 27deg
  plastic 0.92, 0.8, 0.55
  drawSphere 0.25
  gold
  scale 0.52, 0.1, 0.52
  texturedModel ring
pop
