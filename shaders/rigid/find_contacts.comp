// Finds the rigid contacts: tests each sample point of a collider's surface against the other
// colliders, and those of a free body against the walls too.
layout(local_size_x = 64) in;

#include "numerics/dispatch.glsl"
#include "rigid/contacts.glsl"
#include "world/position.glsl"

layout(std430) restrict readonly buffer surface_points {
    vec4 points[]; // from the centroid of collider w
};

uniform uint point_count;
uniform float face_friction[2 * DIM]; // below 0 where there is no wall

// In cells. A contact is at most REACH outside and DEPTH inside. A deeper point belongs to parts
// that are meant to overlap, such as a wheel and its axle.
const float REACH = 1.0, DEPTH = 1.0;

// A wall with no thickness must be met a little early, or a point could be on either side.
const float THIN_SKIN = 0.05;

// The outward normal, and in w the signed distance. From collider_count on, `other` is a wall.
vec4 surface_of(uint other, vecd x) {
    if (other < collider_count) {
        return collider_at(other, x) -
               vec4(0.0, 0.0, 0.0, has_flag(other, IS_THIN) ? THIN_SKIN * dx : 0.0);
    }
    uint face = other - collider_count;
    vec3 axis = vec3(equal(uvec3(face / 2u), uvec3(0u, 1u, 2u)));
    vecd size = dx * cells_in_domain(Place(domain_end_cell, domain_end_fraction));
    return face % 2u == 0u ? vec4(axis, dot(axis, widen(x)))
                           : vec4(-axis, dot(axis, widen(size - x)));
}

// On a curved body, the point near x that reaches furthest against `normal`. With its sample points
// alone, a ball would roll like a polyhedron.
vecd support_point(uint body, vecd x, vecd normal) {
    vecd own = vecd(collider_at(body, x));
    vecd downhill = dot(normal, own) * own - normal;
    float size = colliders[body].center.w, slope = length(downhill);
    if (slope < 1e-4 || slope > 0.5) {
        return x;
    }
    float curvature = dot(vecd(collider_at(body, x + 0.02 * size / slope * downhill)), downhill) /
                      (0.02 * size * slope);
    if (slope > 0.3 * size * curvature) {
        return x;
    }
    x += downhill / (curvature * -dot(normal, own));
    vec4 surface = collider_at(body, x);
    return x - surface.w * vecd(surface);
}

bool may_touch(uint body, uint other, vecd x) {
    if (other >= collider_count) {
        return has_flag(body, IS_FREE) && face_friction[other - collider_count] >= 0.0;
    }
    return other != body && (has_flag(body, IS_FREE) || has_flag(other, IS_FREE)) &&
           !has_flag(other, IS_SINK) && may_reach(other, x, REACH * dx);
}

// A point on a fixed face that a body only slides along, as a piston does, is no obstacle.
bool is_obstacle(uint body, vecd x, vecd normal) {
    return has_flag(body, IS_FREE) || collider_at(body, x - 0.25 * dx * normal).w > 0.1 * dx;
}

float friction_between(uint body, uint other) {
    if (other >= collider_count) {
        return face_friction[other - collider_count];
    }
    return max(colliders[other].friction,
               has_flag(other, IS_WALL) ? 0.0 : colliders[body].friction);
}

// Returns true if the point x of `body` is in contact with `other`.
bool add_contact(uint body, uint other, vecd x) {
    vec4 surface = surface_of(other, x);
    bool is_wall = other >= collider_count;
    bool is_joint = surface.w < -DEPTH * dx && !is_wall && !has_flag(other, IS_WALL);
    if (surface.w > REACH * dx || is_joint || !is_obstacle(body, x, vecd(surface))) {
        return false;
    }
    vecd lowest = support_point(body, x, vecd(surface));
    vec4 there = surface_of(other, lowest);
    bool is_nearer = there.w < surface.w;
    surface = is_nearer ? there : surface;
    vec4 point = vec4(widen(is_nearer ? lowest : x), surface.w);
    vec4 normal = vec4(surface.xyz, friction_between(body, other));
    contacts[atomicAdd(contact_count, 1u)] =
        RigidContact(point, normal, vec4(0.0), body, is_wall ? A_WALL : other);
    return true;
}

void main() {
    OWN_ITEM(i, point_count)
    uint body = uint(points[i].w);
    vec3 own = colliders[body].center.xyz + points[i].xyz;
    vecd x = wrap_around(vecd(POSE(body).position.xyz + POSE(body).rotation * own),
                         vecd(colliders[body].period));
    uint found = 0u;
    for (uint n = collider_count + uint(2 * DIM); n > 0u && found < CONTACTS_PER_POINT; n--) {
        found += uint(may_touch(body, n - 1u, x) && add_contact(body, n - 1u, x));
    }
}
