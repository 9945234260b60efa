# 5,000 spiders, each a body and 8 legs of 3 rods. Neighbouring legs step in turn.
def leg number, stride
  let swing = sin(stride + pi*number)
  push
    rotate y tau*(number + 0.5)/8 + 0.25*swing
    translate x 0.3
    rotate z 0.7 + 0.3*max(swing, 0)
    drawRod 0.5,0,0, 0.04
    translate x 0.5
    rotate z -1.3
    drawRod 0.6,0,0, 0.03
    translate x 0.6
    rotate z -0.5
    drawRod 0.3,0,0, 0.02
  pop
end

repeat 5000 as i
  let phase = tau*fract(0.618034*i)
  push
    translate 4*(i % 100), 0.5, 4*floor(i/100)
    rotate y phase + 0.3*t
    drawSphere 0.35
    repeat 8 as number
      leg number, 7*t + phase
    end
  pop
end
