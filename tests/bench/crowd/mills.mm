# 100 by 100 windmills, each a tower, a hub and 3 to 6 sails, that turn into a shifting wind.
var wind = 0.4*sin(0.3*t)

repeat 100 as row
  repeat 100 as column
    let tall = 3 + fract(0.37*row + 0.61*column + 0.005)
    let sails = 3 + (row + column) % 4
    push
      translate 2*column - 100, 0, 2*row - 100
      drawCylinder 0.2, tall
      translate y tall
      rotate y wind + 0.01*row
      translate z 0.3
      rotate z (1 + 0.02*column)*t
      drawSphere 0.15
      repeat sails as sail
        push
          rotate z tau*sail/sails
          rotate y 0.3
          drawBox -0.1,0,0, 0.1,1.5,0.02
        pop
      end
    pop
  end
end
