// The first figure of programs/crowd.mm, in its units: radians, with y up.
t = 0;

function wave(angle) = sin(angle * 180 / PI);

module turn(x = 0, y = 0, z = 0) rotate([x, y, z] * 180 / PI) children();

module box(low, high) translate(low) cube(high - low);

module arm(side)
  translate([0.22*side, 0.35, 0]) turn(z = side*(0.05*wave(5.2*t) + 0.15))
  turn(x = 0.6*side*wave(5*t)) {
    box([-0.04, -0.3, -0.04], [0.04, 0, 0.04]);
    translate([0, -0.3, 0]) turn(x = 0.3*side*wave(5*t + 0.4) + 0.5) {
      box([-0.035, -0.27, -0.035], [0.035, 0, 0.035]);
      translate([0, -0.27, 0]) turn(z = 0.2*side*wave(3*t))
        box([-0.02, -0.1, -0.04], [0.02, 0, 0.04]);
    }
  }

module leg(side)
  translate([0.1*side, -0.08, 0]) turn(x = -0.5*side*wave(5*t)) {
    box([-0.06, -0.44, -0.06], [0.06, 0, 0.06]);
    translate([0, -0.44, 0]) turn(x = -0.4*side*wave(5*t - 1.2) - 0.4) {
      box([-0.05, -0.42, -0.05], [0.05, 0, 0.05]);
      translate([0, -0.42, 0]) turn(x = 0.2*side*wave(5*t + 0.8))
        box([-0.05, -0.06, -0.18], [0.05, 0, 0.06]);
    }
  }

rotate([90, 0, 0]) turn(y = 0.2*wave(0.7*t)) turn(z = 0.04*wave(5*t + 1.5)) {
  box([-0.16, -0.08, -0.09], [0.16, 0.1, 0.09]);
  translate([0, 0.12, 0]) turn(x = 0.05*wave(10*t)) {
    box([-0.18, 0, -0.1], [0.18, 0.4, 0.1]);
    translate([0, 0.45, 0]) turn(y = 0.4*wave(1.3*t)) box([-0.1, 0, -0.1], [0.1, 0.24, 0.1]);
    arm(-1);
    arm(1);
  }
  leg(-1);
  leg(1);
}
