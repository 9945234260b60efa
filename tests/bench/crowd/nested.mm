# The crowd, as 100 rows of 20 squads of 5.
include "figure.mm"

repeat 100 as row
  push
    translate -100, 1, 2*row - 100
    repeat 20 as squad
      push
        translate x 10*squad
        repeat 5 as place
          push
            translate x 2*place
            figure tau*fract(0.618034*(100*row + 5*squad + place))
          pop
        end
      pop
    end
  pop
end
