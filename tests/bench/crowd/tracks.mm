# 10,000 tails of 15 links. Each link follows keyframes a little later than the one before.
track sway loop
  0, 0
  0.2, 0.3
  0.5, 0.35
  0.9, -0.1
  1.2, -0.4
  1.5, -0.3
  1.8, -0.05
  2, 0
end

track curl loop every 0.25
  0, 0.1, 0.25, 0.2, 0, -0.15, -0.2, -0.1, 0
end

repeat 10000 as i
  let delay = 2*fract(0.618034*i)
  push
    translate 2*(i % 100) - 100, 1, 2*floor(i/100) - 100
    repeat 15 as link
      rotate z eval(sway, t - delay - 0.05*link)
      rotate x eval(curl, t - delay - 0.03*link)
      drawBox -0.05,0,-0.05, 0.05,0.2,0.05
      translate y 0.2
    end
  pop
end
