// A spring pushes a particle and a knot apart, implicitly in the knot's velocity. Before the knots
// move, this sums each knot's springs. After they have moved, particles take the opposite impulse.
layout(local_size_x = 128) in;

#include "constitutive/material.glsl"
#include "physics/nets/search.glsl"
#include "physics/nets/spring_sums.glsl"
#include "world/position.glsl"

const float STIFFNESS = 0.45; // times a particle's mass over contact_time^2, which is stable

uniform bool has_moved;
uniform float widest_reach;
uniform float span, owed; // the seconds of this interval, and of the last push still to be applied

struct Spring {
    vecd push;
    matd damper;
};

bool find_spring(uint k, vecd x, vecd velocity, float mass, out Spring spring) {
    vecd away = vecd(knots[k].start) - x, slip = velocity - vecd(knots[k].start_velocity);
    float reach = NET(k).spacing + CONTACT_MARGIN * dx, gap = length(away), depth = reach - gap;
    vecd normal = away / max(gap, 1e-20);
    float predicted = depth + contact_time * dot(slip, normal);
    if (depth <= 0.0 || predicted <= 0.0) {
        return false;
    }
    RAISE_SIZE(extrema.deepest, depth / reach)
    float stiffness = STIFFNESS * NET(k).contact_share * mass / (contact_time * contact_time);
    float sliding = length(slip - dot(slip, normal) * normal);
    float across = min(contact_time, NET(k).friction * predicted / max(sliding, 1e-20));
    spring.damper =
        stiffness * (matd(across) + (contact_time - across) * outerProduct(normal, normal));
    spring.push = stiffness * depth * normal + spring.damper * velocity;
    return true;
}

void add_to_knot(uint k, Spring spring) {
    float scale = SUM_UNITS * contact_time / knots[k].rest.w;
    for (int n = 0; n < DIM * (DIM + 1); n++) {
        float value = n < DIM ? spring.push[n % DIM] : spring.damper[max(n / DIM - 1, 0)][n % DIM];
        ADD_WIDE(SPRING_SUM(k, n), wide_of(scale * value))
    }
}

// A first test that needs no knot: whether a sorted point is farther than any reach.
bool is_out_of_reach(vecd x, ivec4 point) {
    return length(vecd(coordinates_of(x) - ivecd(point))) > widest_reach / point_unit + 2.0;
}

void main() {
    OWN_RECORD(i, r)
    vecd x = dx * cells_in_domain(place_of(r)), impulse = vecd(0.0);
    float mass = size_of(r, material_of(r)).mass * cell_volume;
    EACH_KNOT_NEAR(x) {
        uint k = NEAR_KNOT;
        Spring spring;
        if (is_out_of_reach(x, POINT(scan.at)) ||
            !find_spring(k, x, get_velocity(r), mass, spring)) {
            continue;
        } else if (has_moved) {
            impulse += spring.damper * vecd(knots[k].displacement) - seconds * spring.push;
        } else {
            add_to_knot(k, spring);
        }
    }
    if (has_moved) {
        set_net_push(r, (owed * get_net_push(r) + impulse / mass) / span);
        store_record(i, r, LANES_net_push);
    }
}
