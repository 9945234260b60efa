# Other ways to say a rotation. Each multiplies the current matrix, as `rotate` does.

# A quaternion of any length but zero. A turn by A about a unit axis is that axis times sin(A/2),
# and then cos(A/2).
def rotateQuat qx, qy, qz, qw
  let sine = length(qx, qy, qz)
  if sine > 0
    rotate qx/sine, qy/sine, qz/sine, 2*atan2(sine, qw)
  end
end

# The share k of the way from quaternion a to b, by the shortest turn and at a steady rate.
def rotateSlerp ax, ay, az, aw, bx, by, bz, bw, k
  rotateQuat ax, ay, az, aw

  # The turn that is left is the conjugate of a, times b.
  let dx = aw*bx - ax*bw - ay*bz + az*by
  let dy = aw*by - ay*bw - az*bx + ax*bz
  let dz = aw*bz - az*bw - ax*by + ay*bx
  let dw = aw*bw + ax*bx + ay*by + az*bz
  let sine = length(dx, dy, dz)
  if sine > 0
    rotate dx,dy,dz, 2*k*atan2(sine, abs(dw))*select(dw < 0, -1, 1)
  end
end

# The angles about x, y and z. `order` is the order of the three `rotate` lines, such as "yxz".
def rotateEuler order, aboutX, aboutY, aboutZ
  if order == "xyz"
    rotate x aboutX
    rotate y aboutY
    rotate z aboutZ
  else if order == "xzy"
    rotate x aboutX
    rotate z aboutZ
    rotate y aboutY
  else if order == "yxz"
    rotate y aboutY
    rotate x aboutX
    rotate z aboutZ
  else if order == "yzx"
    rotate y aboutY
    rotate z aboutZ
    rotate x aboutX
  else if order == "zxy"
    rotate z aboutZ
    rotate x aboutX
    rotate y aboutY
  else if order == "zyx"
    rotate z aboutZ
    rotate y aboutY
    rotate x aboutX
  else
    print "rotateEuler: the order is xyz, xzy, yxz, yzx, zxy or zyx, and not {}", order
  end
end
