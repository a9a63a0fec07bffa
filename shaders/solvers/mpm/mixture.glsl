// What a liquid's particle feels of its surface, and of the other liquids around it.
#include "constitutive/tension.glsl"
#include "solvers/common/demixing.glsl"
#include "solvers/mpm/job_queue.glsl"
#include "solvers/mpm/sides.glsl"
#include "solvers/mpm/velocities.glsl"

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
