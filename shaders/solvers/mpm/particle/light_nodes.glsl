// Keeps a solid's strain and stress off the light nodes around its surface.
//
// Only one or two particles reach such a node, so it moves until they have no stress towards it.
// A body that crosses the grid would lose its strain that way, particle by particle, and keep a
// bend for good. So a solid deforms by a least-squares fit to its other nodes, and pushes on those
// alone. The light nodes still carry their mass and momentum, so both momenta are kept.
//
// The column `light_nodes` has a bit for each node of the support, as the last g2p found them.
#include "solvers/mpm/tile/deposit.glsl"
#include "solvers/mpm/tile/interpolate.glsl"

#if !HAS_light_nodes
const bool FITS_SOLIDS = false;
#define has_light_nodes(r) false
#define push_past_light_nodes(s, mass, push, r, impulse) impulse
#else
const bool FITS_SOLIDS = true;
#define has_light_nodes(r) (get_light_nodes(r) != 0u)

// The least determinant of a fit's moment, over that of a whole support. A body that is one
// particle thick has less, and needs all of its nodes.
const float MIN_SPREAD = 0.16;

// The moments of a support's weights, without its light nodes. Lengths are in cells.
struct Fit {
    bool exists;
    float weight;
    vecd centre;         // from the particle
    matd inverse_moment; // about that centre
};

Fit fit_without(Support s, uint light_nodes) {
    mat4 sums = mat4(0.0); // of weight * outerProduct(vec4(offset, 1), vec4(offset, 1))
    vec3 to_first = widen(s.to_first);
    for (int line = 0; line < 9; line++) {
        vec3 along = vec3(0.0); // the weights times 1, z and z^2
        for (int k = 0; k < SUPPORT_Z; k++) {
            float z = to_first.z + float(k);
            bool is_light = (light_nodes & 1u << line * SUPPORT_Z + k) != 0u;
            along += (is_light ? 0.0 : s.weight[2][k]) * vec3(1.0, z, z * z);
        }
        along *= s.weight[0][line / 3] * s.weight[1][line % 3];
        vec2 r = to_first.xy + vec2(line / 3, line % 3);
        vec4 first = vec4(along.x * r, along.yx);
        sums += mat4(r.x * first, r.y * first, vec4(along.y * r, along.zy), first);
    }
    float weight = max(sums[3].w, 1e-6);
    vecd centre = vecd(sums[3]) / weight;
    matd moment = matd(sums) - outerProduct(vecd(sums[3]), centre);
    bool exists = determinant(4.0 * moment) > MIN_SPREAD;
    return Fit(exists, weight, centre, inverse(exists ? moment : matd(0.25)));
}

// What the fit adds to the velocity and gradient that all nodes give. Velocities are relative to
// the particle's, so that a fast body loses no digits.
Affine fit_correction(Support s, Flow flow) {
    Fit fit = fit_without(s, flow.light_nodes);
    Flow light = interpolate(s, NO_FAR_NODES, true, flow.velocity);
    matd moment =
        0.25 * (flow.gradient - light.gradient) + outerProduct(light.velocity, fit.centre);
    matd gradient = moment * fit.inverse_moment;
    vecd value = -light.velocity / fit.weight - gradient * fit.centre;
    return fit.exists ? Affine(value, gradient - flow.gradient) : Affine(vecd(0.0), matd(0.0));
}

// The tile is far quicker than the grid, but with batches only deposit_batch may add to it.
void add_momentum(Support s, ivec3 node, vecd counts) {
    if (BATCH == 0 && fits_tile(s, NO_FAR_NODES)) {
        for (int axis = 0; axis < DIM; axis++) {
            add(axis, Target(true, tile_index(s.first, node)), counts[axis]);
        }
    } else {
        add_to_grid(support_node(s, NO_FAR_NODES, node).node, 0, counts);
    }
}

// Returns `impulse` with the stress's part as the fit spreads it. The caller deposits that on all
// nodes, so this takes the light nodes' share out of their sums.
Affine push_past_light_nodes(Support s, float mass, matd push, Record r, Affine impulse) {
    Fit fit = fit_without(s, get_light_nodes(r));
    matd gradient = push * fit.inverse_moment;
    for (uint rest = fit.exists ? get_light_nodes(r) : 0u; rest != 0u; rest &= rest - 1u) {
        ivec3 k = ivec3(uvec3(findLSB(rest)) / uvec3(3 * SUPPORT_Z, SUPPORT_Z, 1) % 3u);
        k.z %= SUPPORT_Z;
        float weight = pick(s.weight[0], k.x) * pick(s.weight[1], k.y) * pick(s.weight[2], k.z);
        float counts = velocity_scale * counts_of(weight * mass_scale * mass).amount;
        add_momentum(s, k, -counts * (gradient * (s.to_first + vecd(k) - fit.centre)));
    }
    return Affine(impulse.value + (fit.exists ? -gradient * fit.centre : vecd(0.0)), gradient);
}
#endif
