// Sort, pass 1: activates each particle's home block, and counts the particle in its cell.
#include "solvers/mpm/sort/sort.glsl"
#include "world/fate.glsl"

#if HAS_guest_push // only then, since the models are slow to compile
#include "constitutive/coupled_sph.glsl"
#define is_sph_particle(r) is_coupled_sph(get_material(r))
#else
#define is_sph_particle(r) false
#endif

layout(local_size_x = 256) in;

// A particle's home is chosen for where it will be halfway to the next sort.
uniform float lookahead; // in cells at 1 m/s

// The particle's cell among those of the home blocks, which are offset from the lattice's.
ivecd home_cell(Record r, Place place) {
    if (lookahead > 0.0) {
        Faces faces = faces_from(place.cell);
        const float MOST = MAX_LOOKAHEAD * float(TILE_SLACK);
        vecd ahead = clamp(lookahead * float(ONE_CELL) * get_velocity(r), -MOST, MOST);
        place.fraction = clamp(place.fraction + ivecd(ahead), faces.low, faces.high);
    }
    return place.cell + ((place.fraction - SUPPORT_SHIFT - TILE_SLACK) >> FRACTION_BITS);
}

Ticket count_particle(Record r) {
    Place place = place_of(r);
    if (!is_present(r, place)) {
        return Ticket(NOWHERE, 0u, 0u);
    }
    if (is_sph_particle(r)) {
        return Ticket(AMONG_SPH, 0u, atomicAdd(counts.sph_particles, 1u));
    }
    ivecd cell = home_cell(r, place);
    Ticket ticket =
        Ticket(activate(Site(cell / BLOCK, get_field(r))), flatten(cell % BLOCK, ivecd(BLOCK)), 0u);
    if (ticket.entry != NOWHERE) {
        ticket.rank = atomicAdd(in_cell[ticket.entry * BLOCK_NODES + ticket.cell], 1u);
    }
    return ticket;
}

void main() {
    OWN_RECORD(i, r)
    Ticket ticket = count_particle(r);
    store_spare_lane0(i, uvec4(ticket.entry, ticket.cell, ticket.rank, 0u));
}
