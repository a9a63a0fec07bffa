// After a sort, lists the visits of mpm/visits.glsl, with a work group for each job and each block.
// What is not listed gets the values that it would get from a visit.
layout(local_size_x = 64) in;

#define PLANE_ACCESS
#define VISIT_ACCESS
#include "mpm/contact_law.glsl"
#include "mpm/solids.glsl"
#include "numerics/dispatch.glsl"

uniform bool committing, scattering; // it may change particles, and nodes
uniform uint job_count;

shared uint nearby[MAX_COLLIDERS / 32u];
shared bool is_any_near;

bool comes_within(uint c, vecd x, float reach) {
    bool moves = has_flag(c, IS_FREE) || colliders[c].linear.xyz != vec3(0.0) ||
                 colliders[c].angular.xyz != vec3(0.0);
    reach = dx * (reach + (moves ? COLLIDER_DRIFT : 0.0));
    return length(arm_to(c, x)) < colliders[c].middle.w + reach &&
           collider_at(c, x).w < 1.2 * reach;
}

// `middle` is a lattice point. All threads call it.
void find_nearby(vecd middle, float reach) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < MAX_COLLIDERS / 32u) {
        nearby[thread] = 0u;
        is_any_near = false;
    }
    barrier();
    for (uint c = thread; c < collider_count; c += 64u) {
        if (comes_within(c, dx * (middle - float(MARGIN)), reach)) {
            atomicOr(nearby[c / 32u], 1u << (c % 32u));
            is_any_near = true;
        }
    }
    barrier();
}

void list_job(uint job) {
    uint thread = gl_LocalInvocationIndex, count = jobs[job].count;
    if (thread == 0u) {
        jobs[job].is_near = uint(is_any_near);
    }
    if (thread == 0u && is_any_near) {
        jobs[atomicAdd(near_jobs, 1u)].nth_near = job;
    }
    if (is_any_near && 64u * thread < count) {
        visits[block_count + atomicAdd(particle_visits, 1u)] = Visit(job, 64u * thread, nearby);
    }
    for (uint n = thread; committing && !is_any_near && n < count; n += 64u) {
        if (get_grip(load_record(jobs[job].first + n)).w != 0.0) {
            store_record(jobs[job].first + n, empty_record(), LANES_grip);
        }
    }
}

void list_block(uint slot) {
    uint n = gl_LocalInvocationIndex;
    if (is_any_near && n == 0u) {
        visits[atomicAdd(block_visits, 1u)] = Visit(slot, 0u, nearby);
    }
    if (!is_any_near && scattering) {
        in_colliders[slot * BLOCK_NODES + n] = 0.0;
        for (int substep = 0; bool(THIN_WALLS) && substep < 2; substep++) {
            wall_planes[plane_index(Node(slot, n), substep)] = vec4(0.0);
            wall_planes[plane_index(Node(slot, BLOCK_NODES), substep)] = vec4(0.0);
        }
    }
}

// A block's reach has room for the two layers of nodes that it may own beside a wall.
void main() {
    uint group = group_index();
    bool is_job = group < job_count;
    if (group >= job_count + block_count) {
        return;
    }
    ivecd origin = is_job ? ivecd(jobs[group].origin) : BLOCK * site_in(group - job_count).block;
    float side = float(is_job ? TILE - SUPPORT + 1 : BLOCK - 1);
    float reach = is_job             ? CONTACT_RANGE
                  : bool(THIN_WALLS) ? PLANE_REACH + 2.0
                                     : 0.5 * float(SUPPORT);
    bool spans_seam =
        is_job && (wrap_cell(origin) != origin || wrap_cell(origin + TILE) != origin + TILE);
    find_nearby(vecd(origin) + 0.5 * float(is_job ? TILE - 1 : BLOCK - 1),
                spans_seam ? 1e20 : 0.5 * side * sqrt(float(DIM)) + reach);
    if (is_job) {
        list_job(group);
    } else {
        list_block(group - job_count);
    }
}
