# Common materials. Each sets the colour and the surface, and leaves the texture as it is.

def brass
  color 0.95, 0.78, 0.42
  material 1, 0.45
end

def gold
  color 1, 0.86, 0.5
  material 1, 0.25
end

def copper
  color 0.96, 0.64, 0.5
  material 1, 0.35
end

def steel
  color 0.72, 0.74, 0.78
  material 1, 0.4
end

def chrome
  color 0.92, 0.93, 0.95
  material 1, 0.1
end

def blackRubber
  color 0.04, 0.04, 0.04
  material 0, 0.8
end

def plastic red, green, blue
  color red, green, blue
  material 0, 0.35
end

def matte red, green, blue
  color red, green, blue
  material 0, 1
end

# Shines by itself, even in shadow.
def glowing red, green, blue
  color red, green, blue
  material 0, 1, 1
end
