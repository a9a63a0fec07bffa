// For each cell of one level of a mesh's octree, counts the triangles that can be nearest somewhere
// in it, and says whether to split it. With LISTING, lists those of the leaves.
#include "meshes/tree.glsl"
#include "numerics/dispatch.glsl"

layout(local_size_x = 64) in;

// As in meshes/bake.c.
struct Cell {
    vec4 cube; // its middle and side
    uint nearest, count, inside, place, method;
};

const uint SPLIT = 0u, UNFINISHED = 0x7fffffffu, UNKNOWN = 0x7fffffffu;
const uint ALONE = 0u, RIVALS = 1u, LATTICE = 2u, CORNERS = 3u; // how a list is made
const uint LONGEST = 16u;

layout(std430) restrict buffer mapped {
    Cell cells[];
};
layout(std430) restrict buffer leaf_lists {
    uint lists[];
};
layout(std430) restrict readonly buffer tree_flatness {
    float flatness[];
};

uniform uint item_count;
uniform bool may_split, is_solid, is_flat;
uniform float grid_cell, offset, band;

// The triangle nearest to a cell's middle, which any other has to beat somewhere in the cell.
struct Contest {
    vec3 middle, reach;
    vec4 below, above; // its distance at the corners, less what a rival must win by
    float farthest;    // of those
};

vec3 reach_of(Cell cell) {
    return 0.5 * cell.cube.w * vec3(1.0, 1.0, is_flat ? 0.0 : 1.0);
}

// A triangle that crosses a solid's cell must be listed even if it only ties.
Contest contest_in(Cell cell, bool is_crossed) {
    vec3 middle = cell.cube.xyz, reach = reach_of(cell);
    Triangle nearest = tree_triangle(cell.nearest);
    vec4 below = vec4(0.0), above = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = middle + (vec3(i & 1, i >> 1, 0.0) * 2.0 - 1.0) * reach;
        vec4 own = vec4(equal(ivec4(i), ivec4(0, 1, 2, 3)));
        below += own * length(away_from_triangle(nearest, corner));
        above += own * length(away_from_triangle(nearest, corner + vec3(0.0, 0.0, 2.0 * reach.z)));
    }
    vec4 most = max(below, above);
    float margin = is_crossed ? -2e-6 : 1e-4 * grid_cell;
    return Contest(middle, reach, below - margin, above - margin,
                   max(max(most.x, most.y), max(most.z, most.w)));
}

// For anything convex, from whose nearest point the middle is `away`. Its distance lies above the
// tangent plane, and the holder's is convex too, so that the corners decide.
bool may_win(Contest contest, vec3 away) {
    float gap = length(away);
    vec3 rise = away / max(gap, 1e-30) * contest.reach;
    vec4 tangent = gap + rise.x * vec4(-1, 1, -1, 1) + rise.y * vec4(-1, -1, 1, 1);
    return gap < 0.1 * contest.reach.x || any(lessThan(tangent - rise.z, contest.below)) ||
           any(lessThan(tangent + rise.z, contest.above));
}

bool is_beyond_edge(Contest contest, vec3 from, vec3 to, vec3 normal, float margin) {
    vec3 outward = cross(to - from, normal);
    return dot(contest.middle - from, outward) - dot(contest.reach, abs(outward)) >
           margin * length(outward);
}

// Where the surface is smooth, a triangle is nearest only to what is almost straight above it.
bool is_rival(Contest contest, uint index) {
    Triangle t = tree_triangle(index);
    float cosine = flatness[index];
    float margin = contest.farthest * sqrt(max(1.0 - cosine * cosine, 1e-6)) + 2e-6;
    return may_win(contest, away_from_triangle(t, contest.middle)) &&
           !is_beyond_edge(contest, t.a, t.b, t.normal, margin) &&
           !is_beyond_edge(contest, t.b, t.c, t.normal, margin) &&
           !is_beyond_edge(contest, t.c, t.a, t.normal, margin);
}

// Counts the nearest too, and stops once there are over `most`.
uint find_rivals(Cell cell, bool is_crossed, uint most) {
    Contest contest = contest_in(cell, is_crossed);
    uint index = 0u, end = tree_node(0u).after, count = 1u;
    while (index < end && count <= most) {
        TreeNode node = tree_node(index);
        bool enters = may_win(contest, away_from_box(node.low, node.high, contest.middle));
        for (uint i = node.first; enters && i < node.first + node.count; i++) {
            if (i != cell.nearest && is_rival(contest, i)) {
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

// Where there are too many rivals, as at a centre of curvature: the triangles that are nearest to
// the points of a lattice in the cell, or with `stride` 2 to its corners.
uint list_samples(Cell cell, uint stride) {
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

// The winding number is sure only well off the surface.
uint find_inside(Cell cell, bool is_crossed) {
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

// In the grid's cells, how far a cell that is `near` to `far` from the soup keeps from where it has
// to be exact. All that is within the offset counts as near.
float clearance_of(float near, float far) {
    float within = is_solid ? near : max(near, offset - far);
    return max((near - offset) / grid_cell, min(within / grid_cell, 1.0));
}

// Cells may be smallest at the surface, and only there may a list be longer than LONGEST.
Cell judge(Cell cell) {
    Nearest nearest = find_nearest(cell.cube.xyz, PATIENT);
    float radius = 1.01 * length(reach_of(cell)), gap = nearest.least - radius;
    float clearance = clearance_of(gap, nearest.least + radius);
    float smallest = grid_cell * (clearance > 2.0 ? 1.0 : clearance > 0.3 ? 0.5 : 0.25);
    bool is_last = cell.cube.w < 1.5 * smallest || !may_split;
    bool is_crossed = is_solid && cell.inside == UNKNOWN && gap < 0.0;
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
        cell.count = !is_last ? SPLIT : cell.method == CORNERS ? 9u : 28u;
    }
    if (!is_solid) {
        cell.inside = 0u;
    } else if (cell.inside == UNKNOWN && (cell.count != SPLIT || !is_crossed)) {
        cell.inside = find_inside(cell, is_crossed);
    }
    return cell;
}

void write_list(Cell cell) {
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
    uint i = thread_index();
    if (i >= item_count) {
        return;
    }
    Cell cell = cells[i];
#ifdef LISTING
    write_list(cell);
#else
    cell = judge(cell);
#endif
    cell.count = was_cut_short ? UNFINISHED : cell.count;
    cells[i] = cell;
}
