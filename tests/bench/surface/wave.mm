# A sheet that waves, with normals.
param cells = 256, 1, 2000

surface cells, cells as u, v
  translate 10*u, 0.5*sin(12*u + 2*t)*cos(9*v + t), -10*v
end
