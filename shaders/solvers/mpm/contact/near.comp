// Lists the visits of a segment, with a work group for each job and each block. A particle or node
// that is not listed gets the values that a visit would give it.
layout(local_size_x = 64) in;

#define JOB_ACCESS
#define WRITES_PLANES
#define VISIT_ACCESS
#include "numerics/dispatch.glsl"
#include "solvers/mpm/contact/law.glsl"
#include "solvers/mpm/contact/solids.glsl"

uniform float particle_drift; // the cells that an unlisted particle may travel

shared uint nearby[MAX_COLLIDERS / 32u];
shared bool is_any_near;
shared float clearances[BLOCK_NODES]; // at the samples of a job's tile

// The particles that are about to touch are listed first, so that most warps have none to push.
const uint TOUCHING = 0u, APART = 1u, UNLISTED = 2u;
const float TOUCHING_GAP = 0.45;

// A candidate has its number in the job. Its kind and its rank within that kind are added later.
const int RANK_SHIFT = 10, KIND_SHIFT = 20;
shared uint candidates[JOB_PARTICLES], candidate_count, kind_counts[3], first_visit;

// The least distance in cells that can be left between x and the collider before the next list. It
// may be too short beyond `reach`. A shape's distance is accurate up to 4 cells, and beyond that at
// most 1.2 times too long.
float clearance_of(uint c, vecd x, float reach) {
    float least = (length(arm_to(c, x)) - colliders[c].center.w) / dx;
    float drift = colliders[c].drift / dx;
    if (least - drift < reach) {
        float found = collider_at(c, x).w / dx;
        least = found < 4.0 ? found - 0.1 : max(found / 1.2, 3.9);
    }
    return least - drift;
}

// Sets the bits of the colliders within reach of a lattice point. All threads must call it.
void find_nearby(vecd middle, float reach) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < MAX_COLLIDERS / 32u) {
        nearby[thread] = 0u;
        is_any_near = false;
    }
    barrier();
    for (uint c = thread; c < collider_count; c += 64u) {
        if (clearance_of(c, dx * (middle - float(MARGIN)), reach) < reach) {
            atomicOr(nearby[c / 32u], 1u << (c % 32u));
            is_any_near = true;
        }
    }
    barrier();
}

// The room that a tile has for particles is cut into a block of boxes, with a sample in each.
const float BOX_SIDE = float(TILE - SUPPORT + 1) / float(BLOCK);
const float FIRST_BOX = float(SUPPORT_SHIFT) / float(ONE_CELL);

// In cells from the tile's origin.
vecd sample_at(ivecd box) {
    return FIRST_BOX + BOX_SIDE * (vecd(box) + 0.5);
}

// The least clearance of the nearby colliders, at a point that is given in cells from `origin`.
float clearance_at(ivecd origin, vecd cells, float reach) {
    vecd x = dx * (vecd(origin - MARGIN) + cells);
    float least = 1e20;
    for (uint c = 0u; c < collider_count; c++) {
        if ((nearby[c / 32u] >> (c % 32u) & 1u) != 0u) {
            least = min(least, clearance_of(c, x, reach));
        }
    }
    return least;
}

vecd cells_from(ivecd origin, Record r) {
    return vecd(offset_from(origin, get_position(r))) / float(ONE_CELL);
}

bool may_be_reached(vecd x) {
    ivecd box = clamp(ivecd((x - FIRST_BOX) / BOX_SIDE), 0, BLOCK - 1);
    float least = clearances[flatten(box, ivecd(BLOCK))] - distance(x, sample_at(box));
    return least < CONTACT_RANGE + particle_drift;
}

void start_visit(uint visit, uint place, uint count) {
    visits[visit].place = place;
    visits[visit].count = count;
    visits[visit].colliders = nearby;
}

void leave_out(uint i, Record r) {
    if (is_any_near) {
        store_limit(i, UNVISITED);
    }
    if (runs(COMMIT) && get_grip(r).w != 0.0) {
        store_record(i, empty_record(), LANES_grip);
    }
}

// The samples rule most particles out, at no cost in distances.
void find_candidates(uint job, ivecd origin) {
    for (uint n = gl_LocalInvocationIndex; n < jobs[job].count; n += 64u) {
        Record r = load_record(jobs[job].first + n);
        if (is_any_near && may_be_reached(cells_from(origin, r))) {
            candidates[atomicAdd(candidate_count, 1u)] = n;
        } else {
            leave_out(jobs[job].first + n, r);
        }
    }
}

void rank_candidates(uint job, ivecd origin, bool spans_seam) {
    float reach = CONTACT_RANGE + particle_drift;
    for (uint n = gl_LocalInvocationIndex; n < candidate_count; n += 64u) {
        uint i = jobs[job].first + candidates[n];
        Record r = load_record(i);
        float gap = spans_seam ? 0.0 : clearance_at(origin, cells_from(origin, r), reach);
        uint kind = gap < TOUCHING_GAP ? TOUCHING : gap < reach ? APART : UNLISTED;
        candidates[n] |= atomicAdd(kind_counts[kind], 1u) << RANK_SHIFT | kind << KIND_SHIFT;
        if (kind == UNLISTED) {
            leave_out(i, r);
        }
    }
}

// All threads must call it.
void write_visits(uint job) {
    uint thread = gl_LocalInvocationIndex, listed = kind_counts[TOUCHING] + kind_counts[APART];
    if (thread == 0u && listed > 0u) {
        first_visit = block_count + atomicAdd(particle_visits, (listed + 63u) / 64u);
    }
    barrier();
    if (64u * thread < listed) {
        start_visit(first_visit + thread, job, min(listed - 64u * thread, 64u));
    }
    for (uint n = thread; n < candidate_count; n += 64u) {
        uint kind = candidates[n] >> KIND_SHIFT;
        uint place = (candidates[n] >> RANK_SHIFT) % JOB_PARTICLES + kind * kind_counts[TOUCHING];
        if (kind != UNLISTED) {
            visits[first_visit + place / 64u].particles[place % 64u] =
                jobs[job].first + candidates[n] % JOB_PARTICLES;
        }
    }
}

// All threads must call it.
void list_job(uint job, bool spans_seam) {
    uint thread = gl_LocalInvocationIndex;
    ivecd origin = ivecd(jobs[job].origin);
    float reach = 0.5 * BOX_SIDE * sqrt(float(DIM)) + CONTACT_RANGE + particle_drift;
    vecd own_sample = sample_at(unflatten(thread, ivecd(BLOCK)));
    clearances[thread] = spans_seam ? 0.0 : clearance_at(origin, own_sample, reach);
    jobs[job].is_near = uint(is_any_near);
    candidate_count = kind_counts[thread % 3u] = 0u;
    barrier();
    find_candidates(job, origin);
    barrier();
    rank_candidates(job, origin, spans_seam);
    barrier();
    write_visits(job);
}

void list_block(uint slot) {
    uint n = gl_LocalInvocationIndex;
    if (is_any_near && n == 0u) {
        start_visit(atomicAdd(block_visits, 1u), slot, 0u);
    }
    if (!is_any_near && runs(P2G)) {
        in_colliders[slot * BLOCK_NODES + n] = 0.0;
        for (uint set = 0u; bool(THIN_WALLS) && set < 2u; set++) {
            wall_planes[plane_index(Node(slot, n), set)] = vec4(0.0);
            wall_planes[plane_index(Node(slot, BLOCK_NODES), set)] = vec4(0.0);
        }
    }
}

// A block's reach has room for the two layers of nodes that it may own beside a wall. A tile that
// spans the seam of a periodic axis counts as near every collider.
void main() {
    OWN_GROUP(group, job_count + block_count)
    bool is_job = group < job_count;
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
        list_job(group, spans_seam);
    } else {
        list_block(group - job_count);
    }
}
