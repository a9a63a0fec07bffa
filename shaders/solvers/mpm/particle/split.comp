// Splits stretched particles. The first run marks them, and the second, after a prefix sum of the
// marks, is `halving`. New ids follow the order of the old, so that results repeat.
#include "constitutive/edges.glsl"
#include "particles/rows.glsl"
#include "solvers/mpm/contact/law.glsl"

layout(local_size_x = 256) in;

// For each row, how many before it split. Then come how many split in all, and how many may not.
layout(std430) buffer split_ranks {
    uint ranks[];
};
layout(std430) writeonly buffer split_halvings {
    ivec4 halvings[]; // by new id: the new half's offset, and the row of the particle that split
};

uniform bool halving;
uniform uint first_id;

// Six halvings leave a 64th of a particle. A smaller one never splits.
const float MIN_PART = 0.02;

// Particles this near to their limit split with the others, so that the next split comes later.
const float NEARLY_DUE = 0.93;

void mark(uint i, Record r, Edge edge) {
    if (edge.excess <= NEARLY_DUE) {
        return;
    }
    if (abs(determinant(edge.all)) > MIN_PART) {
        ranks[row_of(get_id(r))] = 1u;
    } else if (edge.excess > 1.0) {
        atomicAdd(ranks[particle_count + 1u], 1u);
        set_edges(r, NO_EDGES);
        store_record(i, r, LANES_edges);
    }
}

// Each half is in the middle of its part, as far as the domain has room for both.
ivecd offset_of_half(Record r, Place place, Edge edge) {
    uint material = material_of(r);
    vecd along = (matd(strain_of(r)) + matd(1.0)) * edge.all[edge.longest];
    vecd cells = clamp(0.25 * first_spacing(r, material) * along, -1.0, 1.0);
    Faces faces = faces_from(place.cell);
    ivecd room = min(min(place.fraction - faces.low, faces.high - place.fraction), ONE_CELL);
    return clamp(ivecd(cells * float(ONE_CELL)), -room, room);
}

// A half forgets its contacts, unless it is the one deeper in a clamp. So material that stretches
// out of a clamp is let go.
Record half_at(Record r, Place place, ivecd offset) {
    set_place(r, place_beside(place.cell, place.fraction + offset));
    bool stays = get_grip(r).w == CLAMPED && dot(vecd(get_grip(r)), vecd(offset)) <= 0.0;
    set_grip(r, stays ? get_grip(r) : vec4(0.0));
    return r;
}

void halve(uint i, Record r, Edge edge, uint row) {
    Place place = place_of(r);
    ivecd offset = offset_of_half(r, place, edge);
    vecd factors = 1.0 - 0.5 * vecd(equal(ivec3(edge.longest), ivec3(0, 1, 2)));
    set_given_share(r, 0.5 * size_of(r, material_of(r)).share / swelling_of(r));
    set_given_mass(r, 0.5 * get_given_mass(r));
    set_edges(r, matrixCompMult(edge.all, outerProduct(vecd(1.0), factors)) - matd(1.0));
    store_record(i, half_at(r, place, -offset), ALL_LANES);
    set_id(r, first_id + ranks[row]);
    store_record(particle_count + ranks[row], half_at(r, place, offset), ALL_LANES);
    halvings[ranks[row]] = ivec4(widen(offset), row);
}

void main() {
    OWN_RECORD(i, r)
    uint material = material_of(r), row = row_of(get_id(r));
    Edge edge = longest_edge(r, material, point_of(r));
    if (!halving) {
        mark(i, r, edge);
    } else if (ranks[row + 1u] > ranks[row]) {
        halve(i, r, edge, row);
    }
}
