-- The crowd in LuaJIT: luajit crowd.lua FIGURES FRAMES
-- Each joint has a loop of its own over a batch of figures. Straight-line code for a whole figure
-- is too long for a trace, and runs about ten times slower.
local ffi = require "ffi"
ffi.cdef [[
  typedef struct { long seconds, nanoseconds; } timespec;
  int clock_gettime(int clock, timespec *now);
]]
local sin, cos, floor = math.sin, math.cos, math.floor
local figures, frames = tonumber(arg[1]), tonumber(arg[2])
local BATCH, X, Y, Z = 256, 0, 1, 2

-- A joint moves from its parent, then turns by size*sin(rate*t + phase + lead) + rest.
local joints, boxes = {}, {}
local function joint(parent, isBox, dx, dy, axis, size, rate, lead, rest)
  local matrices = ffi.new("float[?]", 12 * (isBox and figures or BATCH))
  local made = {parent = parent, matrices = matrices, isBox = isBox, dx = dx, dy = dy, axis = axis,
                size = size, rate = rate, lead = lead, rest = rest}
  joints[#joints + 1] = made
  if isBox then boxes[#boxes + 1] = matrices end
  return made
end

local root = {matrices = ffi.new("float[?]", 12 * BATCH)}
local pelvis = joint(joint(root, false, 0, 0, Y, 0.2, 0.7, 0, 0), true, 0, 0, Z, 0.04, 5, 1.5, 0)
local chest = joint(pelvis, true, 0, 0.12, X, 0.05, 10, 0, 0)
joint(chest, true, 0, 0.45, Y, 0.4, 1.3, 0, 0)
for side = -1, 1, 2 do
  local shoulder = joint(chest, false, 0.22 * side, 0.35, Z, 0.05 * side, 5.2, 0, 0.15 * side)
  local arm = joint(shoulder, true, 0, 0, X, 0.6 * side, 5, 0, 0)
  local forearm = joint(arm, true, 0, -0.3, X, 0.3 * side, 5, 0.4, 0.5)
  joint(forearm, true, 0, -0.27, Z, 0.2 * side, 3, 0, 0)
end
for side = -1, 1, 2 do
  local thigh = joint(pelvis, true, 0.1 * side, -0.08, X, -0.5 * side, 5, 0, 0)
  local shin = joint(thigh, true, 0, -0.44, X, -0.4 * side, 5, -1.2, -0.4)
  joint(shin, true, 0, -0.42, X, 0.2 * side, 5, 0.8, 0)
end

local phases = ffi.new("double[?]", BATCH)

local function place(first, count)
  local m = root.matrices
  for k = 0, count - 1 do
    local i, at = first + k, 12 * k
    phases[k] = 2 * math.pi * (0.618034 * i % 1)
    m[at], m[at + 4], m[at + 8] = 1, 1, 1
    m[at + 9], m[at + 10], m[at + 11] = 2 * (i % 100) - 100, 1, 2 * floor(i / 100) - 100
  end
end

local function pose(j, t, first, count)
  local from = j.parent.matrices + (j.parent.isBox and 12 * first or 0)
  local to = j.matrices + (j.isBox and 12 * first or 0)
  local u, v, w = 3 * ((j.axis + 1) % 3), 3 * ((j.axis + 2) % 3), 3 * j.axis
  local fromU, fromV, fromW, toU, toV, toW = from + u, from + v, from + w, to + u, to + v, to + w
  local dx, dy, size, start, rest = j.dx, j.dy, j.size, j.rate * t + j.lead, j.rest
  for k = 0, count - 1 do
    local angle = size * sin(start + phases[k]) + rest
    local s, c, at = sin(angle), cos(angle), 12 * k
    local u0, u1, u2 = fromU[at], fromU[at + 1], fromU[at + 2]
    local v0, v1, v2 = fromV[at], fromV[at + 1], fromV[at + 2]
    toU[at], toU[at + 1], toU[at + 2] = u0 * c + v0 * s, u1 * c + v1 * s, u2 * c + v2 * s
    toV[at], toV[at + 1], toV[at + 2] = v0 * c - u0 * s, v1 * c - u1 * s, v2 * c - u2 * s
    toW[at], toW[at + 1], toW[at + 2] = fromW[at], fromW[at + 1], fromW[at + 2]
    to[at + 9] = from[at + 9] + from[at] * dx + from[at + 3] * dy
    to[at + 10] = from[at + 10] + from[at + 1] * dx + from[at + 4] * dy
    to[at + 11] = from[at + 11] + from[at + 2] * dx + from[at + 5] * dy
  end
end

local clock = ffi.new("timespec")
local function nowMs()
  ffi.C.clock_gettime(1, clock)
  return tonumber(clock.seconds) * 1e3 + tonumber(clock.nanoseconds) * 1e-6
end

local least = math.huge
for frame = frames - 1, 0, -1 do
  local start = nowMs()
  for first = 0, figures - 1, BATCH do
    local count = math.min(BATCH, figures - first)
    place(first, count)
    for _, j in ipairs(joints) do pose(j, 2 - frame / frames, first, count) end
  end
  least = math.min(least, nowMs() - start)
end

print(least)
local rows = ffi.new("float[12]")
for figure = 0, figures - 1 do
  for _, m in ipairs(boxes) do
    for i = 0, 11 do rows[i] = m[12 * figure + 3 * (i % 4) + floor(i / 4)] end
    io.write(ffi.string(rows, 48))
  end
end
