// Free bodies take part in the pressure solve (Batty et al. 2007): a light body would be unstable
// if it felt the pressure only afterwards.
#include "solvers/common/solids.glsl"
#include "solvers/incompressible/grid.glsl"
#include "solvers/incompressible/shared.h"

uniform float dt;

layout(std430) restrict buffer body_changes {
    Change changes[]; // by collider, from solvers/incompressible/body_term.comp
};

Change change_by(uint c, vec3 impulse, vec3 twist) {
    float per_mass = colliders[c].may_move.w;
    return Change(colliders[c].may_move.xyz * per_mass * impulse,
                  colliders[c].inverse_inertia * (per_mass * twist));
}

vecd change_at(uint c, Change change, vecd cells) {
    return vecd(change.linear + cross(change.angular, arm_to(c, dx * cells)));
}

bool is_free_body(uint owner) {
    return is_collider(owner) && has_flag(owner, IS_FREE);
}

// The flux that a free body's entry in `changes` drives through the part of a face that it closes.
float flux_by_body(int axis, ivecd cell) {
    vec4 face = FACE(axis, index_of(cell));
    uint c = uint(face.w);
    if (!is_free_body(c)) {
        return 0.0;
    }
    Change change = Change(changes[c].linear, changes[c].angular); // NVIDIA needs a copy
    return (1.0 - face.y) * change_at(c, change, node_place(axis, cell))[axis];
}

// A solid's velocity after this substep without the pressure, as rigid/move_bodies.comp finds it.
vecd coming_velocity(uint owner, vecd cells) {
    vecd velocity = solid_velocity(owner, cells);
    if (is_free_body(owner)) {
        vec3 weight = gravity_gain / colliders[owner].may_move.w;
        vec3 applied = dt * colliders[owner].force.xyz;
        vec3 twist = dt * colliders[owner].torque.xyz +
                     cross(POSE(owner).rotation * colliders[owner].pivot.xyz, applied) +
                     cross(POSE(owner).rotation * colliders[owner].center.xyz, weight);
        velocity += change_at(owner, change_by(owner, weight + applied, twist), cells);
    }
    return velocity;
}
