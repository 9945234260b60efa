# Smooth curves, guided by an array of numbers. Each goes from the first number at k = 0 to the
# last at k = 1, and holds still outside that range. A path in space has an array for each axis.
# Names that start with _ are this file's own.

# One curve that all the values pull on: three make a quadratic, and four a cubic.
func bezier(values, k) = _bernsteinSum(values, clamp(k, 0, 1), size(values) - 1, 0, 1)

# It passes through every value, at even steps of k.
func catmullRom(values, k) = catmullRomPiece(_near(values, k, -1), _near(values, k, 0),
                                             _near(values, k, 1), _near(values, k, 2),
                                             fract(_index(values, k)))

# It is smoother, but only passes near the values between its ends.
func bSpline(values, k) = bSplinePiece(_near(values, k, -1), _near(values, k, 0),
                                       _near(values, k, 1), _near(values, k, 2),
                                       fract(_index(values, k)))

# The piece of each spline from b to c. Its neighbours a and d set the slopes.
func catmullRomPiece(a, b, c, d, k) = b + k*(c - a + k*(2*a - 5*b + 4*c - d
                                                        + k*(3*(b - c) + d - a)))/2
func bSplinePiece(a, b, c, d, k) = (a + 4*b + c + k*(3*(c - a) + k*(3*(a - 2*b + c)
                                                                    + k*(3*(b - c) + d - a))))/6

# The terms from i to n, where `ways` is the binomial coefficient of term i.
func _bernsteinSum(values, k, n, i, ways) = (ways*k^i*(1 - k)^(n - i)*values[i]
                                             + select(i < n, _bernsteinSum(values, k, n, i + 1, ways*(n - i)/(i + 1)), 0))

func _index(values, k) = clamp(k, 0, 1)*(size(values) - 1)
func _near(values, k, offset) = _extended(values, floor(_index(values, k)) + offset, size(values) - 1)

# Past either end, the values go on as their reflection through that end.
func _extended(values, i, last) = (2*values[clamp(i, 0, last)]
                                   - values[clamp(2*clamp(i, 0, last) - i, 0, last)])
