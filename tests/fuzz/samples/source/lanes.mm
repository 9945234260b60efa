var wave = sin(t)
func fall(n) = select(n > 0, fall(n - 1) + 1, 0)
repeat 70 as i
  push
    translate x fall(i % 4) + eval(wave, i)
    if i % 3
      joint "j{}", i
      drawSphere choose(i, 1, 2)
    else
      repeat i % 5 as k
        print "{} {}", i, k
        coin none
      end
    end
  pop
end
