// What a liquid's particle feels of its surface, and of the other liquids around it.
#include "mpm/sides.glsl"
#include "mpm/velocities.glsl"
#include "sim/tension.glsl"

uniform vecd gravity;
uniform float least_viscosity; // of the liquids, in Pa s

// Means over the liquids alone, and gradients per cell.
struct Mixture {
    float density;
    vecd density_gradient;
    vecd tension_gradient;
    vecd liquid_gradient; // of the share of space that they fill
};

// From the grid itself: the tile has no room for three more planes.
Mixture gather_mixture(uint job, Support s, int substep) {
    Mixture mixture = Mixture(0.0, vecd(0.0), vecd(0.0), vecd(0.0));
#if MIXTURE
    EACH_OF_SUPPORT(k) {
        Reached at = reach_own_side(job, s, k, substep);
        vec3 value = at.weight * nodes[mixture_index(at.node)].xyz;
        vecd slope = vecd(s.inverse_moment) * at.offset;
        mixture.density += value.x;
        mixture.density_gradient += value.x * slope;
        mixture.tension_gradient += bool(INTERFACES) ? value.y * slope : vecd(0.0);
        mixture.liquid_gradient += value.z * slope;
    }
#endif
    return mixture;
}

// The vector of sim/tension.glsl, times dx. The fill falls from 1 to 1/2 within a free surface's
// particles, and an interface has particles on both sides.
vecd tension_across(float surface_tension, vecd fill_gradient, Mixture mixture) {
    vecd free = 2.0 * surface_tension * fill_gradient, between = mixture.tension_gradient;
    return dot(free, between) < 0.0 ? free - between : free + between;
}

// All the liquids at a node share one velocity, so on the grid a drop smaller than a cell would
// stay where it is for good. So a particle slips by the terminal speed of a drop of its size, in
// the thinnest of the liquids (after Manninen et al. 1996).
vecd slip_velocity(float density, float diameter, Mixture mixture) {
    // A contrast that the gradient accounts for is an interface, which the grid moves by itself.
    float contrast = density - mixture.density;
    float excess = abs(contrast) - 0.75 * length(mixture.density_gradient);
    if (excess <= 0.0 || gravity == vecd(0.0)) {
        return vecd(0.0);
    }
    float buoyancy = excess / mixture.density, fall = length(gravity) * diameter;
    float stokes = 18.0 * least_viscosity / (mixture.density * diameter);
    float speed = buoyancy * fall / (stokes + sqrt(max(buoyancy, 0.1) * fall));
    vecd direction = sign(contrast) * normalize(gravity);

    // It stops short of whatever bounds the liquids.
    return direction * speed * clamp(1.0 + 3.0 * dot(mixture.liquid_gradient, direction), 0.0, 1.0);
}
