# One of everything. To remake its picture: mm render sampler.mm -o sampler.png --size 480x270
texture quarters = "quarters.png"

mesh wedge
  face
    point -0.5,0,0
    point 0.5,0,0
    point 0,1,-0.3
end

func swell(px, pz) = 0.8 + 0.4*sin(2*px)*cos(2*pz)
terrain hills = swell, 4, 16

sky 0.25,0.45,0.8, 0.85,0.88,0.9
fog 0.85,0.88,0.9, 60
push
  translate 0, 3, 7.5
  lookAt 0, 0.9, 0
  camera 42deg
pop

push
  color 0.55, 0.6, 0.5
  material 0, 1
  drawPlane 200, 200
  translate -4, -0.4, -5
  texturedModel hills
pop

repeat 5 as i                       # metal behind, plastic in front, from smooth to rough
  push
    translate 1.3*i - 2.6, 0.5, -1
    color 1, 0.8, 0.45
    material 1, 0.1 + 0.2*i
    drawSphere 0.5
    translate 0, -0.2, 3.4
    color 0.8, 0.15, 0.12
    material 0, 0.1 + 0.2*i
    drawSphere 0.3
  pop
end

translate -3.6, 0, 0.7
color 0.2, 0.45, 0.85
drawCylinder 0.35, 0.9
translate x 1.2
color 0.95, 0.6, 0.15
drawCone 0.4, 1
translate x 1.2
color 0.3, 0.75, 0.4
drawRod 0.3,0.7,0, 0.15
translate x 1.2
color 1, 1, 1
texturedModel wedge
translate x 1.2
color 0.4, 0.8, 1, 0.5
drawBox -0.4,0.01,-0.4, 0.4,0.8,0.4
translate 1.2, 0.5, 0
color 1, 1, 1
push
  rotate y 60deg
  scale 0.5
  coin quarters
pop
translate x 1.2
push
  projectTexture quarters, 0.5
  drawSphere 0.5
pop
translate y 1.5
color 1, 0.9, 0.3
drawSprite 1

color 0, 0, 0, 0.5
drawRect 0.5, 0, 2, 0.1
color 1, 1, 1
text 0.5, 0.01, 0.08, "Größe {.2} · θ → ∞", pi
