// How a particle meets the air: as spheres of its material's grain_size, or as one of its own size.
#include "physics/air/reach.glsl"
#include "physics/heat/heat.glsl"
#include "scene/force.glsl"

// Planes of sums, in SUM_UNITS: the weight of drag, and that times each velocity; the weight of
// heat, and that times the warmth; smoke; the weight of drag times each velocity that the turn's
// pull gives.
const int DRAG_WEIGHT = DIM, HEAT_WEIGHT = DIM + 1, HEAT_SUM = DIM + 2, SMOKE_SUM = DIM + 3,
          PULL_SUM = DIM + 4;

layout(std430) restrict buffer air_sums {
    uvec2 sums[];
};

const float KELVINS = 1024.0; // in a unit of HEAT_SUM, which would overflow in single ones

#define SUM(plane, i) sums[uint(plane) * air_count + (i)]

uniform vec4 air_traits;  // density, viscosity, conductivity and heat capacity
uniform float mass_ratio; // of a cell of particles at 1 kg/m^3 to a cell of the air
uniform float heat_seconds;
uniform vecd gravity;

struct Grain {
    Reach reach;
    float mass;   // over that of a cell of the air
    float drag;   // in 1/s
    float lead;   // by which the turn outlasts its response time, in s
    float warmed; // the share of its difference in temperature that it loses
};

// From the velocity that carries the air, which no pass changes meanwhile.
vecd air_velocity_at(Reach reach) {
    vecd velocity = vecd(0.0);
    EACH_CORNER(k) {
        Corner corner = drag_corner(reach, k);
        ivecd cell = unflatten(corner.index, air_size);
        for (int axis = 0; axis < DIM; axis++) {
            float sum =
                WORK(CARRIER + axis, corner.index) + WORK(CARRIER + axis, index_above(cell, axis));
            velocity += 0.5 * corner.weight * sum * vecd(step_along(axis));
        }
    }
    return velocity;
}

// Drag is Schiller and Naumann's, up to Newton's coefficient of 0.44. Heat is Ranz and Marshall's.
Grain grain_of(Record r, uint material) {
    const float SPHERE = 1.2407; // its diameter, over the side of a cube of its volume
    Reach reach = reach_from(dx * cells_in_domain(place_of(r)));
    Size size = size_of(r, material);
    float given = materials[material].grain_size;
    float diameter = given > 0.0 ? given : SPHERE * dx * pow(size.share, 1.0 / float(DIM));
    float inertia = density_of(r, material) * diameter * diameter;
    float slip = length(air_velocity_at(reach) - get_velocity(r));
    float reynolds = max(air_traits.x * slip * diameter / air_traits.y, 1e-12);
    float over_stokes = max(1.0 + 0.15 * pow(reynolds, 0.687), 0.44 / 24.0 * reynolds);
    float prandtl = air_traits.y * air_traits.w / max(air_traits.z, 1e-12);
    float nusselt = 2.0 + 0.6 * sqrt(reynolds) * pow(prandtl, 1.0 / 3.0);
    float warming = 6.0 * nusselt * air_traits.z / (inertia * capacity_of(r, material));
    float drag = 18.0 * air_traits.y * over_stokes / inertia;
    return Grain(reach, size.mass * mass_ratio, drag / max(drag * seconds, 1.0),
                 max(seconds - 1.0 / drag, 0.0), -expm1(-warming * heat_seconds));
}

// Of gravity and the forces.
vecd pull_on(Record r) {
    vecd pull = gravity + total_acceleration(subject_of(r, place_of(r), get_velocity(r)), time);
    return is_finite(dot(pull, vecd(1.0))) ? pull : vecd(0.0); // the solver names such a force
}

// The velocity that drag acts on. A grain that follows the air within the turn keeps only what the
// pull gives it in its response time, so drag takes the rest in advance.
vecd dragged_velocity(Record r, Grain grain, vecd pull) {
    return get_velocity(r) + grain.lead * pull;
}

#define OWN_PARTICLE(i, r, material)                                                               \
    uint i = thread_index();                                                                       \
    if (i >= particle_count) {                                                                     \
        return;                                                                                    \
    }                                                                                              \
    Record r = load_record(i);                                                                     \
    uint material = material_of(r);
