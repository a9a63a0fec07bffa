// Contact between separate bodies (Bardenhagen et al. 2000), with a work group for each block. Each
// body has a field of nodes. Where two overlap at a node, they exchange an impulse within Coulomb's
// cone. Each side works it out from the same values, so the two agree and momentum is kept.
layout(local_size_x = 64) in;

#define NODE_ACCESS
#include "lib/math.glsl"
#include "numerics/dispatch.glsl"
#include "solvers/mpm/grid/neighbours.glsl"
#include "solvers/mpm/grid/velocities.glsl"
#include "solvers/mpm/grid/walls.glsl"
#include "solvers/mpm/step.glsl"
#include "world/shared.h"

// From this overlap on, contact is rigid, and separates two bodies by this many cells in a substep.
const float DEEP_OVERLAP = 0.25, DEEP_PUSH = 0.005;

uniform uint field_count;
uniform float field_friction[MAX_FIELDS];

shared uint slot_of_field[MAX_FIELDS];
shared bool has_other_fields;

float fill_at(Node node) {
    return node.slot == NOWHERE ? 0.0 : amount_at(node).y / volume_scale;
}

// A body counts as going on through a wall, or its face there would tilt the normals of its other
// faces.
float fill_through_walls(Node node, Site site, ivecd point) {
    for (int face = 0; face < 2 * DIM; face++) {
        int at = point[face / 2],
            wall = wall_lead[face] - inward(face) * int(round(wall_distance[face]));
        at = face % 2 == 0 ? max(at, wall) : min(at, wall);
        point[face / 2] = wall_kind[face] == WALL_OPEN ? point[face / 2] : at;
    }
    return fill_at(node_beside(node.slot, site, max(point, 0))) /
           max(1.0 - share_in_walls(point), 1e-3);
}

// The weight w of a neighbour to the side. With it, a node on a slightly slanted face gets the true
// normal: the spline's slope there, (3/4 + w/4) / (1 + 2 w), equals its central difference, 23/48.
const float SIDE_WEIGHT = 13.0 / 34.0;

uniform uint neighbours = DIM == 3 ? 27u : 9u; // a uniform, so that the loop stays rolled

// On a flat face, the grid alone turns the fill's gradient by about this much in a cell.
const float GRID_BEND = 0.02;

// A field's inward normal, by central differences that are smoothed across each other axis. They
// reach further than an overlap does, so near its corner a body's normal leans to a face that
// touches nothing, and would plough. So the normal is weighted by the inverse of its variance,
// which is how far it turns within the stencil, and a flat face prevails.
vecd weighted_normal(Node node, Site site) {
    ivecd point = point_of(site, node.place);
    vecd gradient = vecd(0.0);
    matd hessian = matd(0.0);
    for (uint n = 0u; n < neighbours; n++) {
        ivecd towards = unflatten(n, ivecd(3)) - 1;
        vecd offset = vecd(towards);
        float fill = pow(SIDE_WEIGHT, dot(offset, offset)) /
                     pow(1.0 + 2.0 * SIDE_WEIGHT, float(DIM)) *
                     fill_through_walls(node, site, point + towards);
        vecd first = offset * (1.0 + 0.5 / SIDE_WEIGHT);
        matd second = outerProduct(first, first);
        for (int axis = 0; axis < DIM; axis++) {
            second[axis][axis] =
                (1.0 + 2.0 * SIDE_WEIGHT) * (towards[axis] == 0 ? -2.0 : 1.0 / SIDE_WEIGHT);
        }
        gradient += fill * first;
        hessian += fill * second;
    }
    float steepness = dot(gradient, gradient);
    mat3 bend = widen(hessian - outerProduct(gradient, gradient * hessian) / max(steepness, 1e-12));
    return gradient * steepness / (contract(bend, bend) + GRID_BEND * GRID_BEND);
}

// In cells. Bodies share nodes while still cells apart; they touch once they overfill one. Only the
// space that walls leave counts, or contact would be softer beside them.
float overlap_at(Node own, Site site) {
    float fill = 0.0;
    for (uint field = 0u; field < field_count; field++) {
        Node node = Node(slot_of_field[field], own.place);
        if (node.slot != NOWHERE) {
            fill += fill_through_walls(node, Site(site.block, field), point_of(site, own.place));
        }
    }
    return (fill - 1.0) / 0.75;
}

// The part of their relative velocity that two bodies lose. `overlap` is in cells.
//
// Stopping every approach would let a sliding body ride on the nodes whose normals tilt most, as if
// on sandpaper. So a slight overlap is a spring (Hunt and Crossley 1975), which spreads the load.
vecd velocity_lost(vecd relative, vecd towards_other, float overlap, float friction) {
    float approach = dot(relative, towards_other), depth = min(overlap / DEEP_OVERLAP, 1.0);
    float spring = DEEP_PUSH * step_share * step_share / cells_per_speed;
    float push = max(depth * depth * (approach + spring), 0.0);
    vecd sliding = relative - approach * towards_other;
    return push * towards_other + friction_share(friction * push, length(sliding)) * sliding;
}

void meet_others(Node own, Site site) {
    vec2 amount = amount_at(own);
    float total_mass = 0.0, others = 0.0;
    for (uint field = 0u; field < field_count; field++) {
        Node node = Node(slot_of_field[field], own.place);
        total_mass += node.slot == NOWHERE ? 0.0 : amount_at(node).x;
        others += field == site.field ? 0.0 : fill_at(node);
    }
    nodes[node_index(own)].w += others; // a liquid must not take other bodies for air

    float overlap = amount.x > 0.0 && total_mass != amount.x ? overlap_at(own, site) : 0.0;
    if (overlap <= 0.0) {
        return;
    }
    vecd velocity = vecd(nodes[unmet_index(own)]), inwards = weighted_normal(own, site);
    vecd change = vecd(0.0);
    for (uint field = 0u; field < field_count; field++) {
        Node other = Node(slot_of_field[field], own.place);
        float mass = field == site.field || other.slot == NOWHERE ? 0.0 : amount_at(other).x;
        if (mass <= 0.0) {
            continue;
        }
        vecd into_other = weighted_normal(other, Site(site.block, field));
        vecd across = into_other - inwards;
        float friction = max(field_friction[field], field_friction[site.field]);
        if (length(across) > 1e-18) {
            vecd relative = velocity - vecd(nodes[unmet_index(other)]);
            change -=
                mass / total_mass * velocity_lost(relative, normalize(across), overlap, friction);
        }
    }
    nodes[node_index(own)].xyz += widen(change);
}

void main() {
    OWN_GROUP(slot, uint(1 + THIN_WALLS) * block_count)
    Site site = site_in(slot);
    has_other_fields = false;
    barrier();
    for (uint field = gl_LocalInvocationIndex; field < field_count; field += 64u) {
        slot_of_field[field] = slot_beside(slot, Site(site.block, field));
        if (field != site.field && slot_of_field[field] != NOWHERE) {
            has_other_fields = true;
        }
    }
    barrier();
    if (has_other_fields) {
        meet_others(Node(slot, gl_LocalInvocationIndex), site);
    }
}
