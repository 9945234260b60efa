# The two maps of aurua.mm, and the crystals that grow on them.

include "std/materials.mm"

const landSeed = 7                  # shapes both maps
const arena = 36                    # how far from the middle anyone may go

func bumps(px, pz, size) = noise(px/size, pz/size, landSeed)
func rim(px, pz) = smoothstep(30, 60, abs(px)) + smoothstep(30, 60, abs(pz))

func craterHeight(px, pz) = (2.6*bumps(px, pz, 15) + 0.5*bumps(px, pz, 5)
                             + rim(px, pz)*(9 + 6*bumps(px, pz, 9)))
func dunesHeight(px, pz) = ((1.5*sin(px/5 + cos(pz/9 + landSeed)) - 1.2*cos(pz/6)
                             + bumps(px, pz, 8))*(1 + rim(px, pz)))

terrain crater = craterHeight, 120, 60
terrain dunes = dunesHeight, 120, 60
texture rock = "../../assets/rock.png"
texture sand = "../../assets/sand.png"
texture space = "../../assets/space.png"

state land = crater

def switchLand
  set land = select(land == crater, dunes, crater)
end

def toGround
  translate y height(land, here.x, here.z) - here.y
end

def drawLand
  push
    rotate y -50deg
    rotate x -33deg
    light 1.4, 1.22, 1.05
  pop
  push
    matte 1, 1, 1
    if land == crater
      sky 0.08,0.07,0.28, 0.8,0.46,0.56, space
      fog 0.98,0.62,0.54, 190
      useTexture rock, 12
    else
      sky 0.02,0.22,0.42, 0.5,0.76,0.76, space
      fog 0.98,0.88,0.68, 170
      useTexture sand, 16
    end
    texturedModel land
  pop
end

actor crystal size
  on tick
    toGround
  end

  on draw
    color 0.2, 0.85, 0.95
    material 0.7, 0.25, 0.2
    translate y -0.5
    scale size
    repeat 4 as shard
      push
        rotate y 2.1*shard
        rotate z select(shard, 0.5, 0.06)
        scale select(shard, 0.4 + 0.08*shard, 1)
        texturedModel prism
      pop
    end
  end
end

mesh prism                          # six sides, and a point
  repeat 6
    face
    point 0.3, 0, -0.52
    point -0.3, 0, -0.52
    point -0.45, 3.6, -0.78
    point 0.45, 3.6, -0.78
    face
    point 0.45, 3.6, -0.78
    point -0.45, 3.6, -0.78
    point 0, 5, 0
    rotate y 60deg
  end
end
