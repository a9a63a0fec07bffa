// What a liquid's particle feels of its surface, and of the other liquids around it.
#include "constitutive/tension.glsl"
#include "solvers/common/demixing.glsl"
#include "solvers/mpm/grid/velocities.glsl"
#include "solvers/mpm/tile/support.glsl"

// The weight's true gradient. With that of MLS, surface tension would not be conservative.
vecd weight_gradient(Support s, ivec3 k) {
    vec3 weight, slope;
    for (int axis = 0; axis < 3; axis++) {
        weight[axis] = pick(s.weight[axis], k[axis]);
        slope[axis] = pick(bspline_slopes(s.fraction[axis], SUPPORT), k[axis]);
    }
    return vecd(slope * weight.yzx * weight.zxy);
}

Mixture interpolate_mixture(Support s, Tensions own) {
    Mixture mixture = Mixture(0.0, vecd(0.0), vecd(0.0), vecd(0.0));
    FarNodes far = find_far_nodes(s, gathered_set());
    EACH_OF_SUPPORT(k) {
        SupportNode at = support_node(s, far, k);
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
