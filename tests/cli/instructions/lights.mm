# Lights at a place, parallel rays, and words in the scene.
translate 1, 2, 3
pointLight 1, 1, 0.5, 10
spotLight 1, 0, 0, 8, 0.5
ambient 0.25, 0.25, 0.25
orthoCamera 6
textAlign 0, 1
label 0.125, "left"
textAlign none
label 0.125, "time {}", t
drawLine 0,0,0, 1,0,0, 0.25
unlit
drawSphere 1
