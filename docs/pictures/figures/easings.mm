# A graph of each easing.
include "std/easing.mm"

func eased(i, k) = choose(i, easeIn(k), easeOut(k), easeInOut(k), easeOutBack(k), easeOutElastic(k),
                          easeOutBounce(k))

unlit
repeat 6 as i
  push
    translate x 1.7*i - 4.8
    color 0.2, 0.23, 0.3
    drawBox 0,0,-1, 1.1,1,-0.9
    color 1, 0.55, 0.25
    curve 200, 0.018 as k
      translate 1.1*k, eased(i, k), 0
    end
    translate 0.55, -0.3, 0
    color 1, 1, 1
    label 0.1, "{}", choose(i, "easeIn", "easeOut", "easeInOut", "easeOutBack", "easeOutElastic",
                            "easeOutBounce")
  pop
end
translate -0.05, 0.55, 5
orthoCamera 2.3
