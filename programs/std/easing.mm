# Easing: curves that go from 0 at k = 0 to 1 at k = 1, and hold still outside that range.
#
#   translate y mix(3, 0, easeOutBounce(t/2))      # drop from 3 to 0 in two seconds

func easeIn(k)    = clamp(k, 0, 1)^3
func easeOut(k)   = 1 - easeIn(1 - k)
func easeInOut(k) = select(k < 0.5, easeIn(2*k)/2, 1 - easeIn(2 - 2*k)/2)

# Overshoots by a tenth, then comes back.
func easeOutBack(k) = 1 - 2.7*easeIn(1 - k) + 1.7*clamp(1 - k, 0, 1)^2

# Overshoots, and rings like a spring.
func easeOutElastic(k) = 1 - clamp(1 - k, 0, 1)^4*cos(3*tau*clamp(k, 0, 1))

# Arrives like a dropped ball: one fall, then hops of a half and a quarter of its speed.
func easeOutBounce(k) = min(1, min((2.5*max(k, 0))^2,
                               min((2.5*k - 1.5)^2 + 3/4, (2.5*k - 2.25)^2 + 15/16)))

# `from`, moved towards `to` by no more than `step`: easing for state, one tick at a time.
func approach(from, to, step) = from + clamp(to - from, -step, step)
