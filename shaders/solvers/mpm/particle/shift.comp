// Keeps a liquid's particles evenly spread. A flow that stretches would otherwise draw a lattice
// out into strings, with holes between. Both shifts go with the rate of strain, so they do not
// depend on dt, and a liquid that rests or turns as a whole stays as it is.
//
// The pass runs before g2p, with a work group for each job. It leaves each shift in the particle's
// velocity, which g2p is about to replace.
layout(local_size_x = 128) in;

#define INTERPOLATES_OVERFILL
#include "constitutive/material.glsl"
#include "lib/hash.glsl"
#include "solvers/mpm/contact/limit.glsl"
#include "solvers/mpm/particle/hold.glsl"
#include "solvers/mpm/tile/interpolate.glsl"

uniform float shifted_substeps; // since the last shift

const float SHIFT_RATE = 2.0;
const float SHIFT_CLEARANCE = 0.2; // in cells, from a wall or a collider

float rate_of(matd gradient) {
    return sqrt(0.5 * contract(widen(gradient), widen(gradient)));
}

// Each particle follows the flow at a random point of its own part of the lattice, so a row that
// the flow stretches does not stay in line. Shear and rotation keep a lattice even without help.
vecd jitter_velocity(uint id, matd gradient) {
    vecd own_point = 0.5 * vecd(unpackUnorm4x8(scramble(id))) - 0.25;
    float strain = rate_of(gradient + transpose(gradient));
    float spin = rate_of(gradient - transpose(gradient));
    return (strain > spin ? 1.0 - spin / strain : 0.0) * (gradient * own_point);
}

// Down the gradient of overfill (after Baumgarten and Kamrin 2023), which spreads no free surface.
vecd spreading_velocity(Flow flow) {
    return -SHIFT_RATE * rate_of(flow.gradient + transpose(flow.gradient)) * flow.fill_gradient;
}

bool is_blocked(uint i, ivecd offset, vecd shift) {
#if COLLIDERS
    vec4 limit = jobs[own_job].is_near != 0u ? load_limit(i) : UNVISITED;
    if (limit.w > -SHIFT_CLEARANCE && dot(vecd(limit), shift) < 0.0) {
        return true;
    }
#endif
    return is_outside(offset + ivecd(sign(shift)) * int(SHIFT_CLEARANCE * float(ONE_CELL)),
                      tile_faces);
}

void shift_particle(uint i, bool has_walls) {
    Record r = load_record(i);
    ivecd offset = offset_from(tile_origin, get_position(r));
    Support support = support_of(r, offset);
    bool has_strayed = leaves_tile(support);
    if (!is_liquid(material_of(r)) || has_strayed || is_gone(r) || is_outside(offset, tile_faces)) {
        return;
    }
    Flow flow = interpolate_own_side(support, has_walls);
    vecd shift =
        shifted_substeps * (jitter_velocity(get_id(r), flow.gradient) + spreading_velocity(flow));
    float travel = length(shift) * cells_per_speed;
    if (travel > MAX_SHIFT) {
        atomicAdd(status.refused_shifts, 1u);
        shift *= MAX_SHIFT / travel;
    }
    set_velocity(r, is_blocked(i, offset, shift) ? vecd(0.0) : shift);
    store_record(i, r, LANES_velocity);
}

void main() {
    OWN_GROUP(job, job_count)
    open_tile(job);
    bool has_walls = tile_has_planes(own_job, plane_set);
    for (uint n = gl_LocalInvocationIndex; n < jobs[own_job].count; n += gl_WorkGroupSize.x) {
        shift_particle(jobs[own_job].first + n, has_walls);
    }
}
