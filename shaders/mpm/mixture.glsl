// What a liquid's particle feels of its surface, and of the other liquids around it.
#include "mpm/job_queue.glsl"
#include "mpm/sides.glsl"
#include "mpm/velocities.glsl"
#include "sim/tension.glsl"

uniform vecd gravity;
uniform float least_viscosity; // of the liquids, in Pa s

// Means over the liquids alone, and gradients per cell.
struct Mixture {
    float density;
    vecd density_gradient;
    vecd liquid_gradient; // of the share of space that they fill
    vecd energy_gradient; // of the surfaces' energy, in N/m, per share of a cell
};

// The weight's own gradient, and not that of MLS: only this one makes the force conservative.
vecd weight_gradient(Support s, ivec3 k) {
    vec3 weight, slope;
    for (int axis = 0; axis < 3; axis++) {
        vec4 chosen = vec4(equal(ivec4(0, 1, 2, 3), ivec4(k[axis])));
        weight[axis] = dot(s.weight[axis], chosen);
        slope[axis] = dot(spline_slopes(s.fraction[axis]), chosen);
    }
    return vecd(slope * weight.yzx * weight.zxy);
}

Mixture gather_mixture(Support s, Tensions own, int substep) {
    Mixture mixture = Mixture(0.0, vecd(0.0), vecd(0.0), vecd(0.0));
    EACH_OF_SUPPORT(k) {
        Reached at = reach_own_side(own_job, s, k, substep);
        vec4 means = nodes[mixture_index(at.node)];
        vecd slope = weight_gradient(s, k);
        mixture.density += means.x * at.weight;
        mixture.density_gradient += means.x * slope;
        mixture.liquid_gradient += means.z * slope;
#if SURFACE_TENSION
        vec3 tensions = vec3(own.surface, own.interfacial, 1.0);
        mixture.energy_gradient += dot(tensions, nodes[potential_index(at.node)].xyz) * slope;
#endif
    }
    return mixture;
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
