# The figure of programs/crowd.mm, for the scenes that place it in other ways.
def arm side, phase
  push
    translate 0.22*side, 0.35, 0
    rotate z side*(0.05*sin(5.2*t + phase) + 0.15)
    rotate x 0.6*side*sin(5*t + phase)
    drawBox -0.04,-0.3,-0.04, 0.04,0,0.04
    translate y -0.3
    rotate x 0.3*side*sin(5*t + phase + 0.4) + 0.5
    drawBox -0.035,-0.27,-0.035, 0.035,0,0.035
    translate y -0.27
    rotate z 0.2*side*sin(3*t + phase)
    drawBox -0.02,-0.1,-0.04, 0.02,0,0.04
  pop
end

def leg side, phase
  push
    translate 0.1*side, -0.08, 0
    rotate x -0.5*side*sin(5*t + phase)
    drawBox -0.06,-0.44,-0.06, 0.06,0,0.06
    translate y -0.44
    rotate x -0.4*side*sin(5*t + phase - 1.2) - 0.4
    drawBox -0.05,-0.42,-0.05, 0.05,0,0.05
    translate y -0.42
    rotate x 0.2*side*sin(5*t + phase + 0.8)
    drawBox -0.05,-0.06,-0.18, 0.05,0,0.06
  pop
end

def figure phase
  rotate y 0.2*sin(0.7*t + phase)
  rotate z 0.04*sin(5*t + phase + 1.5)
  drawBox -0.16,-0.08,-0.09, 0.16,0.1,0.09
  push
    translate y 0.12
    rotate x 0.05*sin(10*t + phase)
    drawBox -0.18,0,-0.1, 0.18,0.4,0.1
    push
      translate y 0.45
      rotate y 0.4*sin(1.3*t + phase)
      drawBox -0.1,0,-0.1, 0.1,0.24,0.1
    pop
    arm -1, phase
    arm 1, phase
  pop
  leg -1, phase
  leg 1, phase
end
