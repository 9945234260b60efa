def limb number, depth
  if depth > 0
    push
      rotate z swing
      joint "limb {}.{}", number, depth
      drawBox -0.1,0,-0.1, 0.1,1,0.1
      translate y 1
      limb number, depth - 1
    pop
  else
    drawRod 0,0.2,0, 0.1
  end
end
