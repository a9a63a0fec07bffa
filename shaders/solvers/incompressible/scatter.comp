// Completes the sums of deposit.comp. Each node notes its solids. If they may hide some of its
// particles, it sums them again.
layout(local_size_x = 64) in;

#include "lib/bspline.glsl"
#include "solvers/incompressible/bodies.glsl"
#include "world/status.glsl"

uniform int point_bits; // in the fraction of a cell

// Below llvmpipe's limit on a thread's loops.
const uint MOST_VISITS = 30000u;

float weight_at(vecd offset, int support) {
    vec3 weights = bspline_at(widen(offset), support);
    return weights.x * weights.y * (DIM == 3 ? weights.z : 1.0);
}

// A node as a fixed-point position, and the bins that its spline covers.
struct Reach {
    ivecd point;
    Sweep sweep;
};

Reach reach_from(ivecd cell, vecd offset, int support) {
    ivecd first = ivecd(floor(offset - 0.5 * float(support)));
    ivecd size = ivecd(ceil(offset + 0.5 * float(support))) - first;
    return Reach(bin_origin + (cell << point_bits) + ivecd(roundEven(offset / point_unit)),
                 sweep_of(cell + first, size));
}

// Planes without a normal hide nothing.
bool is_hidden(mat3x4 planes, vecd offset) {
    return any(lessThan(vec4(widen(offset), 1.0) * planes, vec3(0.0)));
}

// A thin wall closes each face whose two cells it parts, and a thick solid the share it covers.
float open_share(vec4 plane, uint owner, int axis) {
    const float MARGIN_OF_ERROR = 0.02;
    float across = abs(plane[axis]), along = dot(abs(plane.xyz), vec3(1.0)) - across;
    if (is_thin(owner)) {
        return step(0.5 * across + 0.05, plane.w);
    }
    float share = 0.5 + (plane.w - MARGIN_OF_ERROR * across) / max(along, 1e-4);
    return share < MARGIN_OF_ERROR ? 0.0 : min(share, 1.0);
}

struct Found {
    vec3 sum;
    float open;
    uint owner;
};

// Sums momentum and mass.
Found around_face(int axis, ivecd cell, Nearby near) {
    bool may_hide = false;
    float open = 1.0, least = 1.0;
    uint owner = FIRST_WALL;
    for (int k = 0; k < MAX_PLANES; k++) {
        float share = open_share(near.planes[k], near.owners[k], axis);
        open *= share;
        owner = share < least ? near.owners[k] : owner;
        least = min(least, share);
        bool hides = is_thin(near.owners[k]) && near.planes[k].w > 0.0;
        near.planes[k] *= float(hides);
        may_hide = may_hide || hides;
    }
    if (!may_hide) {
        return Found(FLOW(axis, index_of(cell)).xyz, open, owner);
    }
    Reach reach = reach_from(cell, node_offset(axis), SUPPORT);
    vec2 sum = vec2(0.0);
    uint visits = 0u;
    EACH_NTH_IN_SWEEP(reach.sweep, 0u, 1u) {
        vecd offset = offset_between(reach.point, ivecd(POINT(scan.at)));
        float weight = weight_at(offset, SUPPORT);
        weight *= float(!is_hidden(near.planes, offset));
        vec4 row = READ(ROWS + axis, scan.at);
        float velocity = row.w - (bool(AFFINE) ? dot(vecd(row), offset) : 0.0);
        sum += weight * READ(MOTION, scan.at).w * vec2(velocity, 1.0);
        visits++;
    }
    if (bool(SOFTWARE) && visits >= MOST_VISITS) {
        fail(0, FAILED_CROWDED, 0u);
    }
    return Found(vec3(sum, 0.0), open, owner);
}

// Sums volume, mass, and volume times viscosity. A cell that a solid cuts takes its level from half
// a cell clear of it, where particles are.
Found around_centre(ivecd cell, Nearby near) {
    vecd shift = vecd(0.0);
    for (int k = 0; k < MAX_PLANES; k++) {
        vec4 plane = near.planes[k];
        shift += max(0.5 - plane.w - dot(vecd(plane), shift), 0.0) * vecd(plane);
    }
    float open = 1.0;
    for (int k = 0; k < MAX_PLANES; k++) {
        vec4 plane = near.planes[k]; // NVIDIA loses a store to one entry of a matrix
        near.planes[k] = vec4(plane.xyz, plane.w + dot(vecd(plane), shift));
        open *= quadratic_below(near.planes[k].w);
    }
    bool has_collider = is_collider(min(min(near.owners.x, near.owners.y), near.owners.z));
    if (shift == vecd(0.0) && !has_collider) { // no particle is behind a wall
        return Found(CELL(index_of(cell)).xyz, open, FIRST_WALL);
    }
    vec3 sum = vec3(0.0);
    if (length(shift) < 1.9) {
        Reach reach = reach_from(cell, 0.5 + shift, 3);
        EACH_NTH_IN_SWEEP(reach.sweep, 0u, 1u) {
            ivec4 point = POINT(scan.at);
            vecd offset = offset_between(reach.point, ivecd(point));
            float weight = weight_at(offset, 3), volume = volume_of(point);
            weight *= float(volume > 0.0 && !is_hidden(near.planes, offset));
            sum += weight *
                   vec3(volume, READ(MOTION, scan.at).w, volume * READ(PROPERTIES, scan.at).x);
        }
    }
    return Found(sum, open, FIRST_WALL);
}

void main() {
    OWN_NODE(DIM + 1)
    Nearby near = solids_near(node_place(axis, cell));
    Found found = axis < DIM ? around_face(axis, cell, near) : around_centre(cell, near);
    vec3 sum = found.sum;
    if (axis < DIM) {
        float velocity = sum.y > 0.0 ? sum.x / sum.y : 0.0;
        float coming = coming_velocity(found.owner, node_place(axis, cell))[axis];
        NEW_FLOW(axis, i) = vec4(velocity, velocity, 0.0, sum.y > 0.0 ? UNPROJECTED : UNKNOWN);
        NEW_FACE(axis, i) = vec4(sum.y, found.open, coming, found.owner);
    } else {
        NEW_CELL(i) =
            sum.x > 0.0 ? vec4(sum.x / max(found.open, 0.2), sum.yz / sum.x, 0.0) : vec4(0.0);
    }
}
