// The domain's walls, which may lie anywhere between nodes.
//
// A point on a wall has three nodes in its support along the normal: the lead node, 0.5 to 1.5
// cells inside, and two behind it. To hold a component of velocity at the wall, those three are
// projected onto the linear profile that is zero there. The projection is orthogonal in the kinetic
// energy, so it adds none and sets no limit on dt. For a wall on a node it is a mirror.
#include "lib/friction.glsl"
#include "world/shared.h"
#include "world/spline.glsl"

const int FACES = 2 * DIM; // xmin, xmax, ymin, ...

uniform int wall_kind[FACES];
uniform float wall_friction[FACES];
uniform int wall_lead[FACES];       // the lead's lattice coordinate
uniform float wall_distance[FACES]; // from the lead to the wall, in cells

int inward(int face) {
    return 1 - 2 * (face % 2);
}

ivecd axis_of(int face) {
    return ivecd(equal(ivec3(face / 2), ivec3(0, 1, 2)));
}

// The three nodes of one line, from the lead outwards.
struct WallLine {
    vecd velocity[3];
    vec3 mass;
    vec3 volume;
};

// Whether the material reaches to within `gap` cells of the wall, judged by how its volume falls
// off towards it. Without this, bodies would stop a cell or more short of the wall.
bool touches(vec3 volume, float distance, float gap) {
    vec3 edge = distance - gap - vec3(0.0, 1.0, 2.0);
    vec3 expected = vec3(bspline_below(edge.x, SUPPORT), bspline_below(edge.y, SUPPORT),
                         bspline_below(edge.z, SUPPORT));
    return volume.y * expected.x > volume.x * expected.y ||
           volume.z * expected.y > volume.y * expected.z;
}

// For each component, the share that the wall supplies of the impulse that would hold the line.
vecd held_share(int face, vecd impulse, float speed_at_wall) {
    vecd normal = vecd(axis_of(face));
    if (wall_kind[face] == WALL_STICKY) {
        return vecd(1.0);
    }
    if (wall_kind[face] == WALL_ROLLER) {
        return normal;
    }
    float push = float(inward(face)) * dot(impulse, normal);
    if (push <= 0.0 && speed_at_wall >= 0.0) {
        return vecd(0.0);
    }
    float friction = wall_friction[face] * max(push, 0.0);
    return normal + (1.0 - normal) * friction_share(friction, length(impulse * (1.0 - normal)));
}

void apply_wall(int face, inout WallLine line) {
    float distance = wall_distance[face];
    if (!touches(line.volume, distance, wall_kind[face] == WALL_SLIP ? 0.25 : 0.5)) {
        return;
    }
    vec3 profile = distance - vec3(0.0, 1.0, 2.0);
    vec3 weighted = line.mass * profile;
    vecd slope = (weighted.x * line.velocity[0] + weighted.y * line.velocity[1] +
                  weighted.z * line.velocity[2]) /
                 max(dot(weighted, profile), 1e-12);

    vec4 weight = quadratic_weights(distance - 0.5);
    vecd impulse = vecd(0.0), at_wall = vecd(0.0);
    for (int k = 0; k < 3; k++) {
        impulse += line.mass[k] * (profile[k] * slope - line.velocity[k]);
        at_wall += weight[k] * line.velocity[k];
    }
    vecd share = held_share(face, impulse, float(inward(face)) * at_wall[face / 2]);
    for (int k = 0; k < 3; k++) {
        line.velocity[k] += share * (profile[k] * slope - line.velocity[k]);
    }
}

// The share of a node's kernel that lies in a wall.
float share_in_wall(int face, ivecd node) {
    float distance = float(inward(face) * (node[face / 2] - wall_lead[face])) + wall_distance[face];
    return wall_kind[face] == WALL_OPEN ? 0.0 : bspline_below(-distance, SUPPORT);
}

float share_in_walls(ivecd node) {
    float free = 1.0;
    for (int axis = 0; axis < DIM; axis++) {
        free *= 1.0 - share_in_wall(2 * axis, node) - share_in_wall(2 * axis + 1, node);
    }
    return 1.0 - free;
}

// Moves a corner between work groups outwards if it would split the three nodes of a line.
// MARGIN keeps the lines of a low face within one block.
ivecd clear_of_walls(ivecd corner) {
    for (int axis = 0; axis < DIM; axis++) {
        int lead = wall_lead[2 * axis + 1];
        bool splits = corner[axis] > lead && corner[axis] <= lead + 2;
        corner[axis] = splits && wall_kind[2 * axis + 1] != WALL_OPEN ? lead + 3 : corner[axis];
    }
    return corner;
}
