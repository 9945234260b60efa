# Colour by hue, saturation and value, each from 0 to 1. The hue wraps: 0 is red, 1/3 is green
# and 2/3 is blue.

def hsv hue, saturation, value
  hsva hue, saturation, value, 1
end

def hsva hue, saturation, value, alpha
  let red   = clamp(abs(6*fract(hue) - 3) - 1, 0, 1)
  let green = clamp(2 - abs(6*fract(hue) - 2), 0, 1)
  let blue  = clamp(2 - abs(6*fract(hue) - 4), 0, 1)
  color value*mix(1, red, saturation), value*mix(1, green, saturation),
        value*mix(1, blue, saturation), alpha
end
