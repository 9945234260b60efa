# 15,000 lorries on ring roads. Their front wheels steer, and one in three pulls a trailer.
def axle along, steer, roll
  repeat 2 as side
    push
      translate 1.2*side - 0.6, 0.3, along
      rotate y steer
      rotate x roll
      drawBox -0.1,-0.3,-0.3, 0.1,0.3,0.3
    pop
  end
end

repeat 15000 as i
  let radius = 20 + floor(i/150)
  let lap = tau*(i % 150)/150 + 4*t/radius
  push
    rotate y lap
    translate x radius
    drawBox -0.5,0.3,-1, 0.5,1.4,1
    axle -0.7, atan(1.4/radius), 13*t
    axle 0.7, 0, 13*t
    if i % 3 == 0
      translate z 1.2
      rotate y 0.1*sin(3*t + i)
      drawBox -0.5,0.3,0, 0.5,1.2,2
      axle 1.5, 0, 13*t
    end
  pop
end
