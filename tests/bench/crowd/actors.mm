# The crowd, with an actor for each figure.
include "figure.mm"

actor walker phase
  on draw
    figure phase
  end
end

on start
  repeat 10000 as i
    push
      translate 2*(i % 100) - 100, 1, 2*floor(i/100) - 100
      spawn walker tau*fract(0.618034*i)
    pop
  end
end
