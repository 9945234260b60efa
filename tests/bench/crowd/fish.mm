# 8,000 fish of 10 spheres. A wave runs down each body, and each fish has its own size and colour.
repeat 8000 as i
  let phase = tau*fract(0.618034*i)
  let lap = 0.2*t + phase
  push
    translate (20 + i % 50)*cos(lap), floor(i/50)/4, (20 + i % 50)*sin(lap)
    rotate y -lap
    scale 0.5 + fract(0.754878*i)
    color 0.9, fract(0.56984*i), 0.2
    repeat 10 as part
      rotate y 0.05*part*sin(6*t + phase - 0.7*part)
      drawSphere 0.2 - 0.015*part
      translate z -0.25
    end
  pop
end
