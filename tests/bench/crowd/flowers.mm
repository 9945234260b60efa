# 12,000 flowers. Each has its own height and colour, a stem that bends in the wind, and 6 petals.
repeat 12000 as i
  let phase = tau*fract(0.618034*i)
  let link = 0.2 + 0.1*fract(0.754878*i)
  let gust = 0.12*sin(2*t - 0.1*(i % 120))
  push
    translate i % 120, 0, floor(i/120)
    color 0.2, 0.6, 0.2
    repeat 4
      rotate z gust
      drawCylinder 0.02, link
      translate y link
    end
    color 1, fract(0.56984*i), 0.4
    repeat 6 as petal
      push
        rotate y tau*petal/6
        rotate x 0.9 + 0.4*sin(t + phase)
        scale 0.5, 1, 0.2
        drawCone 0.1, 0.3
      pop
    end
  pop
end
