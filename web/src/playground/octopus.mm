# Drag any number, or click the octopus.
param curl = 0.3, 0, 0.6
var swim = sin(pi*t)
duration 2
sky 0.3,0.75,0.85, 0.05,0.3,0.45

translate y 0.2*swim
color 1, 0.45, 0.3
drawSphere 0.85

repeat 8 as arm
  push
    rotate y (arm + 0.5)*tau/8
    translate 0, -0.55, 0.4
    rotate x 25deg
    repeat 9 as i
      rotate x curl*sin(0.5*i - pi*t)
      drawRod 0,0,0.26, 0.2
      translate z 0.26
      scale 0.92
    end
  pop
end

repeat 2 as eye
  push
    translate 0.66*eye - 0.33, 0.1, 0.68
    color 1, 1, 1
    drawSphere 0.24
    translate 0.04*swim, 0, 0.16
    color 0.1, 0.1, 0.2
    drawSphere 0.13
  pop
end
