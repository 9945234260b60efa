# A walking figure in five instructions: push, pop, translate, rotate and drawBox.
# Each variable is a curve of the time t, and one pair of steps takes a second.

duration 1

var bob        = 0.94 + 0.03*cos(2*tau*t)
var leftHip    = 0.1 + 0.45*sin(tau*t)
var rightHip   = 0.1 - 0.45*sin(tau*t)
var leftKnee   = -0.55 - 0.5*cos(tau*t + 0.4)
var rightKnee  = -0.55 + 0.5*cos(tau*t + 0.4)
var leftArm    = -0.5*sin(tau*t)
var rightArm   = 0.5*sin(tau*t)
var leftElbow  = 0.5 - 0.3*sin(tau*t)
var rightElbow = 0.5 + 0.3*sin(tau*t)

rotate y -pi/2                                      # face to the right
translate y bob
drawBox -0.17,-0.05,-0.1, 0.17,0.55,0.1             # trunk

push
  translate y 0.6
  drawBox -0.1,0,-0.11, 0.1,0.24,0.11               # head
pop

push                                                # left arm
  translate x -0.23
  translate y 0.5
  rotate x leftArm
  drawBox -0.045,-0.3,-0.045, 0.045,0.04,0.045
  translate y -0.3
  rotate x leftElbow
  drawBox -0.04,-0.32,-0.04, 0.04,0,0.04
pop

push                                                # right arm
  translate x 0.23
  translate y 0.5
  rotate x rightArm
  drawBox -0.045,-0.3,-0.045, 0.045,0.04,0.045
  translate y -0.3
  rotate x rightElbow
  drawBox -0.04,-0.32,-0.04, 0.04,0,0.04
pop

push                                                # left leg
  translate x -0.095
  rotate x leftHip
  drawBox -0.07,-0.45,-0.07, 0.07,0,0.07
  translate y -0.45
  rotate x leftKnee
  drawBox -0.055,-0.42,-0.055, 0.055,0,0.055
  translate y -0.42
  drawBox -0.06,-0.07,-0.18, 0.06,0,0.06
pop

push                                                # right leg
  translate x 0.095
  rotate x rightHip
  drawBox -0.07,-0.45,-0.07, 0.07,0,0.07
  translate y -0.45
  rotate x rightKnee
  drawBox -0.055,-0.42,-0.055, 0.055,0,0.055
  translate y -0.42
  drawBox -0.06,-0.07,-0.18, 0.06,0,0.06
pop
