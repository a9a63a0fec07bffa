// Conduction between a particle and the walls, colliders and heaters near it.
#include "physics/heat/heaters.glsl"
#include "physics/heat/shade.glsl"
#include "world/spline.glsl"

uniform float wall_place[2 * DIM];       // in metres from the domain's near corner
uniform float wall_temperature[2 * DIM]; // 0 if the wall insulates, and -1 if there is none

const float HEAT_REACH = 2.0; // in cells: particles further apart hardly conduct through a node

struct Boundaries {
    float conductance; // in units of k V / dx^2
    float inflow;      // the sum of conductance times difference in temperature
    float room;        // the share of the space nearby that is not solid
};

// A surface conducts as the material that is missing behind it would. At a distance d, that gives
// 2 (1 - d / 2)^3 times the gradient, so a linear profile is steady and ends on the surface.
// `surface` is the outward normal and d, in cells. `own` is the particle's temperature.
void add_surface(inout Boundaries found, vecd x, vec4 surface, float temperature, float own) {
    float gap = surface.w;
    if (temperature > 0.0 && gap < HEAT_REACH && is_exposed(x / dx, vecd(surface), gap)) {
        float nearness = 1.0 - max(gap, 0.0) / HEAT_REACH;
        float conductance = 2.0 * nearness * nearness * nearness / max(gap, 0.25);
        found.conductance += conductance;
        found.inflow += conductance * (temperature - own);
    }
}

vec4 in_cells(vec4 surface) {
    return vec4(surface.xyz, surface.w / dx);
}

// Takes a solid out of the room. Its edge is smoothed twice by the spline, as the fill of nodes is.
void subtract_solid(inout Boundaries found, float gap) {
    found.room *= quadratic_below(gap * sqrt(0.5));
}

// `x` is in metres from the domain's near corner.
Boundaries boundaries_near(vecd x, float own_temperature) {
    Boundaries found = Boundaries(0.0, 0.0, 1.0);
    for (int face = 0; face < 2 * DIM; face++) {
        float inward = float(1 - 2 * (face % 2));
        float gap = inward * (x[face / 2] - wall_place[face]) / dx;
        if (wall_temperature[face] >= 0.0 && gap < HEAT_REACH) {
            vec3 normal = inward * vec3(equal(ivec3(face / 2), ivec3(0, 1, 2)));
            add_surface(found, x, vec4(normal, gap), wall_temperature[face], own_temperature);
            subtract_solid(found, gap);
        }
    }
#if COLLIDERS
    for (uint c = 0u; c < collider_count; c++) {
        if (!has_flag(c, IS_SINK | IS_WALL) && (bool(COOLS) || colliders[c].temperature > 0.0) &&
            may_reach(c, x, HEAT_REACH * dx)) {
            vec4 surface = in_cells(collider_at(c, x));
            add_surface(found, x, surface, colliders[c].temperature, own_temperature);
            subtract_solid(found, surface.w);
        }
    }
#endif
    EACH_HEATER(h) {
        if (heaters[h].temperature > 0.0) {
            add_surface(found, x, in_cells(region_at(heaters[h].region, x)), heaters[h].temperature,
                        own_temperature);
        }
    }
    return found;
}
