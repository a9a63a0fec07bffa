// How a particle meets the air: as spheres of its material's grain_size, or as one of its own size.
#include "physics/air/stencil.glsl"
#include "physics/heat/heat.glsl"
#include "scene/force.glsl"

// The planes that particles sum into. HEAT_SUM is weighted by HEAT_WEIGHT. DRAG_WEIGHT weights the
// two vectors: the velocity, and what gravity and the forces add to it in the coupling interval.
const int DRAG_WEIGHT = 0, HEAT_WEIGHT = 1, HEAT_SUM = 2, SMOKE_SUM = 3;
const int VELOCITY_SUM = AIR_SCALAR_SUMS, PULL_SUM = VELOCITY_SUM + DIM;

layout(std430) restrict buffer air_sums {
    uvec2 sums[];
};

const float SUM_UNITS = 4294967296.0;
const float KELVINS = 1024.0; // the unit of HEAT_SUM, which would overflow in single kelvins

#define SUM(plane, i) sums[uint(plane) * air_count + (i)]

uniform vec4 air_properties; // density, viscosity, conductivity and heat capacity
uniform float mass_ratio;    // of a cell of particles at 1 kg/m^3 to a cell of the air
uniform float heat_seconds;

struct Grain {
    Stencil stencil;
    float mass;    // in masses of a cell of air
    float drag;    // in 1/s
    float lead;    // the seconds by which the coupling interval outlasts the response time
    float heating; // the share of its difference from the air's temperature that it loses
};

// Reads ADVECTING, which no pass over the particles changes.
vecd air_velocity_at(Stencil stencil) {
    vecd velocity = vecd(0.0);
    EACH_CORNER(k) {
        Corner corner = drag_corner(stencil, k);
        ivecd cell = unflatten(corner.index, air_size);
        for (int axis = 0; axis < DIM; axis++) {
            float sum = WORK(ADVECTING + axis, corner.index) +
                        WORK(ADVECTING + axis, index_above(cell, axis));
            velocity += 0.5 * corner.weight * sum * vecd(unit_along(axis));
        }
    }
    return velocity;
}

// Drag is Schiller and Naumann's, up to Newton's coefficient of 0.44. Heat is Ranz and Marshall's.
Grain grain_of(Record r, uint material) {
    const float SPHERE = 1.2407; // a sphere's diameter, over the side of a cube of its volume
    Stencil stencil = stencil_at(dx * cells_in_domain(place_of(r)));
    Size size = size_of(r, material);
    float given = materials[material].grain_size;
    float diameter = given > 0.0 ? given : SPHERE * dx * pow(size.share, 1.0 / float(DIM));
    float inertia = density_of(r, material) * diameter * diameter;
    float slip = length(air_velocity_at(stencil) - get_velocity(r));
    float reynolds = max(air_properties.x * slip * diameter / air_properties.y, 1e-12);
    float over_stokes = max(1.0 + 0.15 * pow(reynolds, 0.687), 0.44 / 24.0 * reynolds);
    float prandtl = air_properties.y * air_properties.w / max(air_properties.z, 1e-12);
    float nusselt = 2.0 + 0.6 * sqrt(reynolds) * pow(prandtl, 1.0 / 3.0);
    float warming = 6.0 * nusselt * air_properties.z / (inertia * capacity_of(r, material));
    float drag = 18.0 * air_properties.y * over_stokes / inertia;
    return Grain(stencil, size.mass * mass_ratio, drag / max(drag * seconds, 1.0),
                 max(seconds - 1.0 / drag, 0.0), -expm1(-warming * heat_seconds));
}

// The acceleration by gravity and the forces.
vecd pull_on(Record r) {
    vecd pull = gravity + total_acceleration(subject_of(r, place_of(r), get_velocity(r)), time);
    return is_finite(dot(pull, vecd(1.0))) ? pull : vecd(0.0); // the solver names such a force
}

// The velocity that drag acts on. A grain that follows the air within the interval keeps only what
// the pull gives it in its response time, so drag takes the rest in advance.
vecd dragged_velocity(Record r, Grain grain, vecd pull) {
    return get_velocity(r) + grain.lead * pull;
}
