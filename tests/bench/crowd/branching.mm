# A crowd in which neighbours do different things: some wave, and some sit.
include "figure.mm"

def wavingArm side, phase
  push
    translate 0.22*side, 0.35, 0
    rotate z side*(0.3*sin(6*t + phase) + 2.4)
    drawBox -0.04,-0.3,-0.04, 0.04,0,0.04
    translate y -0.3
    rotate z 0.5*side*sin(6*t + phase - 0.8)
    drawBox -0.035,-0.37,-0.035, 0.035,0,0.035
  pop
end

def sittingLeg side, phase
  push
    translate 0.1*side, -0.08, 0
    rotate x 1.5
    drawBox -0.06,-0.44,-0.06, 0.06,0,0.06
    translate y -0.44
    rotate x 0.3*side*sin(3*t + phase) - 1.5
    drawBox -0.05,-0.48,-0.05, 0.05,0,0.05
  pop
end

repeat 10000 as i
  let phase = tau*fract(0.618034*i)
  push
    translate 2*(i % 100) - 100, 1, 2*floor(i/100) - 100
    rotate y 0.2*sin(0.7*t + phase)
    drawBox -0.16,-0.08,-0.09, 0.16,0.5,0.09
    if fract(0.754878*i) < 0.5
      wavingArm -1, phase
      wavingArm 1, phase
    else
      arm -1, phase
      arm 1, phase
    end
    if fract(0.56984*i) < 0.3
      sittingLeg -1, phase
      sittingLeg 1, phase
    else
      leg -1, phase
      leg 1, phase
    end
  pop
end
