// For each cell of one level of a mesh's octree, counts the triangles that can be nearest somewhere
// in it, and decides whether to split it. With LISTING, writes the leaves' lists.
#include "meshes/bvh.glsl"
#include "numerics/dispatch.glsl"

layout(local_size_x = 64) in;

// How a leaf's list is made: of the nearest triangle alone, of all that may be nearest, or of those
// nearest to a lattice of points or to the corners.
const uint ALONE = 0u, RIVALS = 1u, LATTICE = 2u, CORNERS = 3u;
const uint LONGEST = 16u; // a longer list splits the cell, if it may be split

layout(std430) restrict buffer mapped {
    OctreeCell cells[];
};
layout(std430) restrict buffer leaf_lists {
    uint lists[];
};
layout(std430) restrict readonly buffer bvh_flatness {
    float flatness[];
};

uniform uint item_count;
uniform bool may_split, is_solid, is_flat;
uniform float grid_cell, offset, band;

// The triangle nearest to a cell's middle. Another is listed only if it is nearer somewhere in the
// cell.
struct Incumbent {
    vec3 middle, reach;
    vec4 below, above; // the distances at the corners, less the margin that a rival needs
    float farthest;    // the greatest of those distances
};

vec3 reach_of(OctreeCell cell) {
    return 0.5 * cell.cube.w * vec3(1.0, 1.0, is_flat ? 0.0 : 1.0);
}

// A triangle that crosses a solid's cell must be listed even if it only ties.
Incumbent incumbent_in(OctreeCell cell, bool is_crossed) {
    vec3 middle = cell.cube.xyz, reach = reach_of(cell);
    Triangle nearest = bvh_triangle(cell.nearest);
    vec4 below = vec4(0.0), above = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = middle + (vec3(i & 1, i >> 1, 0.0) * 2.0 - 1.0) * reach;
        vec4 own = vec4(equal(ivec4(i), ivec4(0, 1, 2, 3)));
        below += own * length(away_from_triangle(nearest, corner));
        above += own * length(away_from_triangle(nearest, corner + vec3(0.0, 0.0, 2.0 * reach.z)));
    }
    vec4 most = max(below, above);
    float margin = is_crossed ? -2e-6 : 1e-4 * grid_cell;
    return Incumbent(middle, reach, below - margin, above - margin,
                     max(max(most.x, most.y), max(most.z, most.w)));
}

// Whether a convex object, from whose nearest point the middle is `away`, may be nearer somewhere
// in the cell. Its distance lies above its tangent plane, and the nearest triangle's distance is
// convex too, so the corners decide.
bool may_be_nearer(Incumbent incumbent, vec3 away) {
    float gap = length(away);
    vec3 rise = away / max(gap, 1e-30) * incumbent.reach;
    vec4 tangent = gap + rise.x * vec4(-1, 1, -1, 1) + rise.y * vec4(-1, -1, 1, 1);
    return gap < 0.1 * incumbent.reach.x || any(lessThan(tangent - rise.z, incumbent.below)) ||
           any(lessThan(tangent + rise.z, incumbent.above));
}

bool is_beyond_edge(Incumbent incumbent, vec3 from, vec3 to, vec3 normal, float margin) {
    vec3 outward = cross(to - from, normal);
    return dot(incumbent.middle - from, outward) - dot(incumbent.reach, abs(outward)) >
           margin * length(outward);
}

// Where the surface is smooth, a triangle is nearest only to points almost straight above it.
bool is_rival(Incumbent incumbent, uint index) {
    Triangle t = bvh_triangle(index);
    float cosine = flatness[index];
    float margin = incumbent.farthest * sqrt(max(1.0 - cosine * cosine, 1e-6)) + 2e-6;
    return may_be_nearer(incumbent, away_from_triangle(t, incumbent.middle)) &&
           !is_beyond_edge(incumbent, t.a, t.b, t.normal, margin) &&
           !is_beyond_edge(incumbent, t.b, t.c, t.normal, margin) &&
           !is_beyond_edge(incumbent, t.c, t.a, t.normal, margin);
}

// Counts the rivals and the nearest triangle, and stops once there are more than `most`.
uint find_rivals(OctreeCell cell, bool is_crossed, uint most) {
    Incumbent incumbent = incumbent_in(cell, is_crossed);
    uint index = 0u, end = bvh_node(0u).after, count = 1u;
    while (index < end && count <= most) {
        BvhNode node = bvh_node(index);
        bool enters =
            may_be_nearer(incumbent, away_from_box(node.low, node.high, incumbent.middle));
        for (uint i = node.first; enters && i < node.first + node.count; i++) {
            if (i != cell.nearest && is_rival(incumbent, i)) {
#ifdef LISTING
                lists[cell.place + 1u + min(count, most - 1u)] = i;
#endif
                count++;
            }
        }
        index = enters ? index + 1u : node.after;
    }
    was_cut_short = was_cut_short || (index < end && count <= most);
    return count;
}

// For a cell with too many rivals, as at a centre of curvature: lists the triangles nearest to a
// lattice of points in the cell or, with `stride` 2, to its corners.
uint list_samples(OctreeCell cell, uint stride) {
    uint count = 1u, side = stride == 1u ? 3u : 2u;
    for (uint i = 0u; i < side * side * (is_flat ? 1u : side); i++) {
        vec3 at = vec3(stride * (uvec3(i, i / side, i / side / side) % side)) - 1.0;
        uint found = find_nearest(cell.cube.xyz + at * reach_of(cell), HASTY).triangle;
        bool is_new = true;
        for (uint j = 1u; j <= count; j++) {
            is_new = is_new && lists[cell.place + j] != found;
        }
        if (is_new) {
            lists[cell.place + ++count] = found;
        }
    }
    return count;
}

// Chooses the cell's anchor and finds the winding number there, which is reliable only well off the
// surface.
uint find_inside(OctreeCell cell, bool is_crossed) {
    uint anchor = 0u;
    float clearest = -1.0;
    for (uint i = 1u; is_crossed && i <= 9u && clearest < 0.02 * cell.cube.w; i++) {
        float own = find_nearest(anchor_in(cell.cube.xyz, cell.cube.w, i), PATIENT).least;
        anchor = own > clearest ? i : anchor;
        clearest = max(own, clearest);
    }
    int winding = int(round(winding_at(anchor_in(cell.cube.xyz, cell.cube.w, anchor))));
    return bitfieldInsert(anchor << LIST_COUNT_BITS, uint(clamp(winding, -63, 63)),
                          LIST_COUNT_BITS + ANCHOR_BITS, WINDING_BITS);
}

// How many grid cells lie between a cell that is `near` to `far` from the mesh and the surface at
// which the field has to be exact. Everything within the offset counts as near.
float clearance_of(float near, float far) {
    float within = is_solid ? near : max(near, offset - far);
    return max((near - offset) / grid_cell, min(within / grid_cell, 1.0));
}

// Decides how a cell's list is made, or that it splits. Cells may be smallest at the surface, and
// only there may a list be longer than LONGEST.
OctreeCell classify(OctreeCell cell) {
    Nearest nearest = find_nearest(cell.cube.xyz, PATIENT);
    float radius = 1.01 * length(reach_of(cell)), gap = nearest.least - radius;
    float clearance = clearance_of(gap, nearest.least + radius);
    float smallest = grid_cell * (clearance > 2.0 ? 1.0 : clearance > 0.3 ? 0.5 : 0.25);
    bool is_last = cell.cube.w < 1.5 * smallest || !may_split;
    bool is_crossed = is_solid && cell.inside == INSIDE_UNKNOWN && gap < 0.0;
    uint most =
        is_last && (clearance <= 0.3 || !may_split) ? (1u << LIST_COUNT_BITS) - 1u : LONGEST;
    cell.nearest = nearest.triangle;
    cell.count = 1u;
    cell.method = clearance > band ? ALONE : RIVALS;
    if (cell.method == RIVALS) {
        cell.count = find_rivals(cell, is_crossed, most);
    }
    if (cell.count > most) {
        cell.method = clearance > 2.0 ? CORNERS : LATTICE;
        cell.count = !is_last ? CELL_SPLIT : cell.method == CORNERS ? 9u : 28u;
    }
    if (!is_solid) {
        cell.inside = 0u;
    } else if (cell.inside == INSIDE_UNKNOWN && (cell.count != CELL_SPLIT || !is_crossed)) {
        cell.inside = find_inside(cell, is_crossed);
    }
    return cell;
}

void write_list(OctreeCell cell) {
    uint count = cell.count;
    lists[cell.place + 1u] = cell.nearest;
    if (cell.method == RIVALS) {
        find_rivals(cell, bitfieldExtract(cell.inside, LIST_COUNT_BITS, ANCHOR_BITS) != 0u, count);
    } else if (cell.method != ALONE) {
        count = list_samples(cell, cell.method == CORNERS ? 2u : 1u);
    }
    lists[cell.place] =
        cell.inside | (cell.method == ALONE ? FAR_CELL << LIST_COUNT_BITS : 0u) | count;
}

void main() {
    OWN_ITEM(i, item_count)
    OctreeCell cell = cells[i];
#ifdef LISTING
    write_list(cell);
#else
    cell = classify(cell);
#endif
    cell.count = was_cut_short ? CELL_UNFINISHED : cell.count;
    cells[i] = cell;
}
