// A particle and a knot that overlap push each other apart with a spring, as it will be at the end
// of the turn. Before the knots move, each is told of its springs; after, the particles take the
// opposite of what the knots took.
layout(local_size_x = 128) in;

#include "constitutive/material.glsl"
#include "physics/nets/search.glsl"
#include "physics/nets/turn.glsl"
#include "world/position.glsl"

// As in physics/nets/gather.comp: the push, then the brake by columns.
layout(std430) restrict buffer knot_sums {
    uvec2 sums[];
};

const float STIFFNESS = 0.45; // times the particle's mass over the turn squared: it stays stable

uniform bool has_moved;
uniform float contact_time;
uniform float span, owed; // of the turn, and of the last one's push that is still to be given

struct Contact {
    vecd push;
    matd brake;
};

bool touches(uint k, vecd x, vecd velocity, float mass, out Contact contact) {
    vecd away = vecd(knots[k].start) - x, slip = velocity - vecd(knots[k].start_velocity);
    float reach = NET(k).spacing + 0.5 * dx, gap = length(away), depth = reach - gap;
    vecd normal = away / max(gap, 1e-20);
    float coming = depth + contact_time * dot(slip, normal);
    if (depth <= 0.0 || coming <= 0.0) {
        return false;
    }
    RAISE_SIZE(deepest, depth / reach)
    float stiffness = STIFFNESS * NET(k).grip * mass / (contact_time * contact_time);
    float sliding = length(slip - dot(slip, normal) * normal);
    float across = min(contact_time, NET(k).friction * coming / max(sliding, 1e-20));
    contact.brake =
        stiffness * (matd(across) + (contact_time - across) * outerProduct(normal, normal));
    contact.push = stiffness * depth * normal + contact.brake * velocity;
    return true;
}

void tell(uint k, Contact contact) {
    float scale = SUM_UNITS * contact_time / knots[k].rest.w;
    for (int n = 0; n < DIM * (DIM + 1); n++) {
        float value = n < DIM ? contact.push[n % DIM] : contact.brake[max(n / DIM - 1, 0)][n % DIM];
        ADD_WIDE(sums[k * uint(DIM * (DIM + 1)) + uint(n)], wide_of(scale * value))
    }
}

void main() {
    uint i = thread_index();
    if (i >= particle_count) {
        return;
    }
    Record r = load_record(i);
    vecd x = dx * cells_in_domain(place_of(r)), impulse = vecd(0.0);
    float mass = size_of(r, material_of(r)).mass * cell_volume;
    EACH_KNOT_NEAR(x) {
        uint k = NEAR_KNOT;
        Contact contact;
        if (!touches(k, x, get_velocity(r), mass, contact)) {
            continue;
        } else if (has_moved) {
            impulse += contact.brake * vecd(knots[k].travel) - seconds * contact.push;
        } else {
            tell(k, contact);
        }
    }
    if (has_moved) {
        set_net_push(r, (owed * get_net_push(r) + impulse / mass) / span);
        store_record(i, r, LANES_net_push);
    }
}
