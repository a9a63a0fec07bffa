// The uniforms that tell a pass which substep it works on, and what to do in it.
#include "solvers/mpm/shared.h"

uniform uint parts;
uniform int substep;           // counted within the segment
uniform float cells_per_speed; // dt / dx
uniform float step_share;      // dt over the planned dt; below 1 in a substep that is cut short
uniform float speed_limit;     // the most that the sums have room for

// g2p2g.comp ends `substep` and begins the next, and there these two describe the next.
uniform bool transfers; // momentum to the grid; otherwise the sums get only impulses
uniform bool is_held;   // the particles share their weights with the substep before or after

bool runs(uint part) {
    return (parts & part) != 0u;
}
