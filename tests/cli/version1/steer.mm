# Reads each kind of input event.
param pace = 1, 0, 10
state travelled = 0
state turned = 0

on tick
  set travelled = travelled + key("w")*pace*dt
  set turned = turned + mouseDx/100
end

translate mouseX, mouseY, -travelled
rotate y turned
joint "body"
drawBox 0,0,0, 1,1,1
