# Plastic and metal, from polished to dull.
sky 0.3,0.45,0.8, 0.25,0.27,0.33
repeat 2 as metallic
  push
    translate -2.5, 0.55 - 1.1*metallic, 0
    label 0.08, "metallic {}", metallic
    repeat 4 as i
      translate x select(i == 0, 1.6, 1.2)
      color 1, 0.65, 0.3
      material metallic, 0.1 + 0.3*i
      drawSphere 0.48
    end
  pop
end
repeat 4 as i
  push
    translate 1.2*i - 0.9, -1.35, 0
    label 0.08, "{}", 0.1 + 0.3*i
  pop
end
push
  translate -2.5, -1.35, 0
  label 0.08, "roughness"
pop
translate 0, -0.2, 20
camera 9deg
