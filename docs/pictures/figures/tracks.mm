# One set of keys, joined in each of a track's three ways.
const keys[] = 0, 1.6, 1.2, 0.3

track straight every 1
  keys[0], keys[1], keys[2], keys[3]
end
track stepped step every 1
  keys[0], keys[1], keys[2], keys[3]
end
track curved smooth every 1
  keys[0], keys[1], keys[2], keys[3]
end

func value(way, when) = choose(way, eval(straight, when), eval(stepped, when), eval(curved, when))

unlit
repeat 3 as way
  push
    translate x 4.2*way - 5.7
    color 1, 0.55, 0.25
    repeat 120 as i
      drawLine i/40, value(way, i/40), 0, (i + 1)/40, value(way, (i + 1)/40), 0, 0.014
    end
    color 1, 1, 1
    repeat size(keys) as i
      push
        translate i, keys[i], 0
        drawSphere 0.09
      pop
    end
    translate 1.5, -0.7, 0
    label 0.11, "{}", choose(way, "linear", "step", "smooth")
  pop
end
translate 0, 0.45, 5
orthoCamera 3.6
