# 12,000 birds of 7 boxes. They bank about a slanted axis, and glide when they are not flapping.
def wing flap
  push
    repeat 3 as part
      rotate z flap/(part + 1)
      drawBox 0,0,-0.2, 0.4,0.02,0.2
      translate x 0.4
    end
  pop
end

repeat 12000 as i
  let phase = tau*fract(0.618034*i)
  let flap = select(sin(0.5*t + phase) > 0, 0.7*sin(9*t + phase), 0.1)
  push
    translate i % 120 - 60, 10 + 2*sin(t + phase), floor(i/120)
    rotate 0.3, 1, 0.5, 0.6*cos(0.8*t + phase)
    drawBox -0.1,-0.1,-0.4, 0.1,0.1,0.4
    wing flap
    scale x -1
    wing flap
  pop
end
