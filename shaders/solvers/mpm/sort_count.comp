// Sort, pass 1: activates each particle's home block, and counts the particle in its cell.
#include "solvers/mpm/sort.glsl"
#include "world/fate.glsl"

#ifdef LANES_guest_push // the models are slow to compile
#include "constitutive/guest.glsl"
#define is_guest_record(r) is_guest(get_material(r))
#else
#define is_guest_record(r) false
#endif

layout(local_size_x = 256) in;

// In cells at 1 m/s: a particle's home is where it will be halfway to the next sort.
uniform float lead;

const float MOST_LEAD = 0.8 * float(TILE_SLACK); // as in solvers/mpm/plan.c

// Among the cells of home blocks, which are offset from the lattice's.
ivecd home_cell(Record r, Place place) {
    if (lead > 0.0) {
        Faces faces = faces_from(place.cell);
        vecd ahead = clamp(lead * float(ONE_CELL) * get_velocity(r), -MOST_LEAD, MOST_LEAD);
        place.fraction = clamp(place.fraction + ivecd(ahead), faces.low, faces.high);
    }
    return place.cell + ((place.fraction - SUPPORT_SHIFT - TILE_SLACK) >> FRACTION_BITS);
}

Ticket count_particle(Record r) {
    Place place = place_of(r);
    if (is_gone(r) || is_outside(place.fraction, faces_from(place.cell))) {
        return Ticket(NOWHERE, 0u, 0u);
    }
    if (is_guest_record(r)) {
        return Ticket(AMONG_GUESTS, 0u, atomicAdd(counts.guests, 1u));
    }
    ivecd cell = home_cell(r, place);
    Ticket ticket =
        Ticket(activate(Site(cell / BLOCK, field_of(r))), flatten(cell % BLOCK, ivecd(BLOCK)), 0u);
    if (ticket.entry != NOWHERE) {
        ticket.rank = atomicAdd(in_cell[ticket.entry * BLOCK_NODES + ticket.cell], 1u);
    }
    return ticket;
}

void main() {
    uint i = thread_index();
    if (i < particle_count) {
        Ticket ticket = count_particle(load_record(i));
        spare_lane0(i) = uvec4(ticket.entry, ticket.cell, ticket.rank, 0u);
    }
}
