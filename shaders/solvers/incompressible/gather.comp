// Grid to particles, which ends the substep. A face that is empty, in a solid or behind a thin wall
// has no velocity of its own, and stands for the mean of the others, less what would enter the
// solid. A mean alone would flatten the flow there in every substep, as a viscosity does. So along
// a solid, a face keeps its scattered velocity, with the mean change; across it, a face that is a
// cell deep mirrors the flow.
layout(local_size_x = 64) in;

#define RESIDENT_GROUPS 8
#include "gpu/registers.glsl"

#include "solvers/common/demixing.glsl"
#include "solvers/common/finish.glsl"
#include "solvers/common/records.glsl"
#include "solvers/common/solids.glsl"
#include "solvers/incompressible/grid.glsl"
#include "world/spline.glsl"

uniform float flip;
uniform bool is_projected;
uniform vec2 separation; // ASFLIP's shares, in compression and otherwise

uniform int rolled_support = SUPPORT, rolled_axes = DIM; // uniforms, so that loops stay rolled

mat3x4 thin_planes;

void find_thin_planes(uint i) {
    thin_planes = mat3x4(0.0);
    for (int k = 0; bool(THIN_WALLS) && k < plane_count(i); k++) {
        vec4 plane = READ(PLANES + k, i);
        thin_planes[k] = is_thin(plane_owner(i, k)) && plane.w > 0.0 ? plane : vec4(0.0);
    }
}

struct Node {
    uint index;
    float weight;
    vecd slope;
};

Support support_in(int lattice, Place place) {
    Support s = support_at(place.fraction - ivecd(node_offset(lattice) * float(ONE_CELL)));
    s.first += place.cell - MARGIN - grid_corner;
    return s;
}

// A node behind a thin wall has no weight.
Node node_in(Support s, ivec3 k) {
    vec3 w = vec3(pick(s.weight[0], k.x), pick(s.weight[1], k.y), pick(s.weight[2], k.z));
    vec3 slope = vec3(pick(s.slope[0], k.x), pick(s.slope[1], k.y), pick(s.slope[2], k.z));
    slope *= w.yzx * w.zxy;
    vec3 gaps = vec4(widen(s.to_first + vecd(k)), 1.0) * thin_planes;
    float seen = float(!bool(THIN_WALLS) || all(greaterThanEqual(gaps, vec3(0.0))));
    return Node(index_of(s.first + ivecd(k)), seen * w.x * w.y * w.z, seen * vecd(slope));
}

#define EACH_NODE(k)                                                                               \
    for (ivec3 k = ivec3(0); k.x < rolled_support; k.x++)                                          \
        for (k.y = 0; k.y < SUPPORT; k.y++)                                                        \
            for (k.z = 0; k.z < SUPPORT_Z; k.z++)

// Interpolates the level, p dt / dx, and the share of the cells that are empty or detached.
// Cells deep in a solid have no pressure to give.
vec3 from_centres(Place place) {
    Support s = support_in(DIM, place);
    vec3 sum = vec3(0.0), weights = vec3(0.0);
    EACH_NODE(k) {
        Node node = node_in(s, k);
        vec4 cell = CELL(node.index);
        bool is_free = cell.x < SURFACE_LEVEL || is_detached(cell);
        sum += node.weight * vec3(cell.xw, is_free);
        weights += node.weight * vec3(1.0, is_free || cell.w != 0.0, 1.0);
    }
    return sum / max(weights, 1e-6);
}

// A solid bounds the liquids as a surface does, though the level stays full there.
Mixture mixture_around(uint i, Place place) {
    Support s = support_in(DIM, place);
    vec4 weights = vec4(0.0), densities = vec4(0.0); // slopes, and the value
    vecd liquid_gradient = vecd(0.0);
    EACH_NODE(k) {
        Node node = node_in(s, k);
        vec4 cell = CELL(node.index),
             weight = min(cell.x, 1.0) * vec4(widen(node.slope), node.weight);
        weights += weight;
        densities += cell.y * weight;
    }
    for (int k = 0; k < plane_count(i); k++) {
        vec4 plane = READ(PLANES + k, i);
        liquid_gradient += 0.5 * clamp(1.25 - plane.w, 0.0, 1.0) * vecd(plane);
    }
    float total = max(weights.w, 1e-6), density = densities.w / total;
    return Mixture(density, vecd(densities - density * weights) / total,
                   liquid_gradient + vecd(weights), vecd(0.0));
}

// There is no buoyancy without pressure.
vecd slip_of(uint i, Place place, float pressure) {
    if (!bool(DEMIXING) || READ(PROPERTIES, i).y == NO_LIQUID || pressure <= 0.0) {
        return vecd(0.0);
    }
    float volume = volume_of(POINT(i));
    return slip_velocity(READ(MOTION, i).w / volume, dx * pow(volume, 1.0 / float(DIM)),
                         mixture_around(i, place));
}

// The nearest plane whose normal lies along the axis, or else a plane that hides nothing.
vec4 mirror_across(uint i, int axis) {
    vec4 mirror = vec4(0.0, 0.0, 0.0, 1.0);
    for (int k = plane_count(i) - 1; k >= 0; k--) {
        vec4 plane = READ(PLANES + k, i);
        mirror = abs(dot(vecd(plane), vecd(unit_along(axis)))) > 0.9 ? plane : mirror;
    }
    return mirror;
}

// Weighted sums over faces.
struct Sums {
    vec4 values; // the velocity, its change, the shift, and 1
    vecd gradient, slopes;
};

const Sums NO_SUMS = Sums(vec4(0.0), vecd(0.0), vecd(0.0));

void add_face(inout Sums sums, Node node, vec4 flow, float share) {
    sums.values += share * node.weight * vec4(flow.x, flow.x - flow.y, flow.z, 1.0);
    sums.gradient += share * flow.x * node.slope;
    sums.slopes += share * node.slope;
}

// Sums over the faces that the pressure has not reached. A vec4 has their slopes and their weights.
struct Outer {
    Sums unprojected;
    vec4 beside;    // inside a solid that lies along the face's axis
    vec4 scattered; // the same, times the velocity that was scattered to the face
    vec4 behind;    // a cell deep in a solid that lies across its axis
};

const Outer NO_OUTER = Outer(NO_SUMS, vec4(0.0), vec4(0.0), vec4(0.0));

Outer from_outer_faces(int axis, Support s, vec4 mirror) {
    Sums unprojected = NO_SUMS;
    vec4 beside = vec4(0.0), scattered = vec4(0.0), behind = vec4(0.0);
    EACH_NODE(k) {
        Node node = node_in(s, k);
        vec4 flow = FLOW(axis, node.index);
        add_face(unprojected, node, flow, float(flow.w == UNPROJECTED));
        float gap = dot(mirror, vec4(widen(s.to_first + vecd(k)), 1.0));
        vec4 closed =
            float(flow.w == UNKNOWN && node.weight > 0.0) * vec4(widen(node.slope), node.weight);
        beside += float(gap > 0.03) * closed;
        scattered += float(gap > 0.03) * flow.y * closed;
        behind += float(gap < -0.98) * closed;
    }
    return Outer(unprojected, beside, scattered, behind);
}

// Faces above a surface fall freely, but a particle in the liquid sees them held up by pressure.
Sums held_up(Sums known, Sums unprojected, float wetness) {
    vec4 projected = known.values - unprojected.values;
    if (projected.w > 1e-3 && unprojected.values.w > 0.0) {
        vec2 lacking =
            wetness * (projected.yz / projected.w - unprojected.values.yz / unprojected.values.w);
        known.values.xyz += unprojected.values.w * lacking.xxy;
        known.gradient += lacking.x * unprojected.slopes;
    }
    return known;
}

// One component of the flow. Its gradient, and in w what it gains from faces inside solids, are
// `base` plus `per_ghost` times the velocity that a face without one stands for.
struct Component {
    vec4 mean; // the velocity, its change and the shift, and the sum of their weights
    vec4 base, per_ghost;
};

// `aligned` is 1 if every solid lies along the axis or across it.
Component from_faces(uint i, int axis, Place place, float wetness, float aligned, float own) {
    Support s = support_in(axis, place);
    Sums known = NO_SUMS;
    float least_state = PROJECTED;
    EACH_NODE(k) {
        Node node = node_in(s, k);
        vec4 flow = FLOW(axis, node.index);
        add_face(known, node, flow, float(flow.w != UNKNOWN));
        least_state = min(least_state, flow.w);
    }
    Outer outer = NO_OUTER;
    if (least_state != PROJECTED) { // as all faces within the liquid are
        outer = from_outer_faces(axis, s, mirror_across(i, axis));
    }
    known = held_up(known, outer.unprojected, wetness);
    float weight = known.values.w, share = wetness * aligned * step(0.25, weight);
    vec3 mean = weight > 1e-6 ? known.values.xyz / weight : vec3(own, 0.0, 0.0);
    vec4 excess = outer.scattered + mean.y * outer.beside - mean.x * outer.behind;
    return Component(vec4(mean, weight), vec4(widen(known.gradient), 0.0) + share * excess,
                     share * (outer.behind - outer.beside) - vec4(widen(known.slopes), 0.0));
}

struct Gathered {
    vecd velocity, change, shift; // the shift is that of the volume correction
    matd rows;                    // of the gradient, per cell
};

// The values that a face without a velocity stands for. A solid without adhesion does not hold back
// the share `freedom` of a flow that leaves it.
Gathered ghost_of(uint i, Gathered mean, float wetness, float freedom, vecd own) {
    Gathered ghost = mean;
    for (int k = 0; k < plane_count(i); k++) {
        vecd normal = vecd(READ(PLANES + k, i)), solid = plane_velocity(i, k);
        bool leaves = dot(ghost.velocity - solid, normal) > 0.0 && !is_adhesive(plane_owner(i, k));
        float bound = leaves ? wetness * (1.0 - freedom) : wetness;
        ghost.velocity += bound * dot(solid - ghost.velocity, normal) * normal;
        ghost.change += bound * dot(solid - own - ghost.change, normal) * normal;
        ghost.shift -= dot(ghost.shift, normal) * normal;
    }
    return ghost;
}

// For each axis, 1 if every solid lies along it or across it, and 0 if one is at a slant.
vecd alignment(uint i) {
    vecd aligned = vecd(1.0);
    for (int k = 0; k < plane_count(i); k++) {
        vecd part = abs(vecd(READ(PLANES + k, i)));
        aligned *= 1.0 - smoothstep(0.0, 0.4, part) * (1.0 - smoothstep(0.9, 1.0, part));
    }
    return aligned;
}

// The components pass through a queue, since an index that varies would put them in memory.
Gathered gather(uint i, Place place, float wetness, float freedom, vecd own) {
    Component by_axis[DIM];
    vecd aligned = alignment(i);
    for (int taken = 0; taken < rolled_axes; taken++) {
        vecd along = vecd(unit_along(taken));
        for (int axis = 0; axis < DIM - 1; axis++) {
            by_axis[axis] = by_axis[axis + 1];
        }
        by_axis[DIM - 1] =
            from_faces(i, taken, place, wetness, dot(aligned, along), dot(own, along));
    }
    Gathered g;
    vecd weights, beyond_ghost;
    for (int axis = 0; axis < DIM; axis++) {
        g.velocity[axis] = by_axis[axis].mean.x;
        g.change[axis] = by_axis[axis].mean.y;
        g.shift[axis] = by_axis[axis].mean.z;
        weights[axis] = by_axis[axis].mean.w;
    }
    Gathered ghost = ghost_of(i, g, wetness, freedom, own);
    for (int axis = 0; axis < DIM; axis++) {
        vec4 found = by_axis[axis].base + ghost.velocity[axis] * by_axis[axis].per_ghost;
        g.rows[axis] = vecd(found);
        beyond_ghost[axis] = found.w;
    }
    return Gathered(mix(ghost.velocity, g.velocity, weights) + beyond_ghost,
                    mix(ghost.change, g.change, weights), mix(ghost.shift, g.shift, weights),
                    g.rows);
}

void main() {
    reserve_registers();
    OWN_POINT(i)
    Record r = record_of(i);
    find_thin_planes(i);
    vec3 centre = from_centres(place_of(r));
    float wetness = is_projected ? smoothstep(0.2, 0.45, centre.x) : 0.0;
    vecd own = get_velocity(r) + vecd(READ(MOTION, i) - READ(DRIFT, i));
    Gathered g = gather(i, place_of(r), wetness, smoothstep(0.0, 0.25, centre.z), own);
    vecd kept = bool(FLIP) ? flip * (own + g.change - g.velocity) : vecd(0.0);

    // The move is of second order, or a vortex would fling its particles outwards.
    vecd drift = g.velocity + 0.5 * wetness * cells_per_speed * (g.velocity * g.rows);
    drift += slip_of(i, place_of(r), centre.y);
#if SEPARATES
    drift += (centre.x > 1.0 ? separation.x : separation.y) * kept;
#endif
    Solved solved = Solved(g.velocity + kept, drift + g.shift / cells_per_speed, g.rows / dx,
                           vec3(0.0), 0.0, centre.y / cells_per_speed);
    finish(i, solved);
}
