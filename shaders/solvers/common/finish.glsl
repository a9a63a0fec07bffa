// Ends a substep: resolves a particle's contact, moves it, and stores its new state in the spare
// storage. Include this first.
#define POSE_ACCESS
#define USES_SPARE
#include "solvers/common/contact.glsl"
#include "solvers/common/records.glsl"
#include "world/fate.glsl"
#include "world/move.glsl"

uniform bool advecting;
uniform float most_travel; // in cells
uniform ivecd open_low, open_high;

void cap_speed(Record r, float mass, inout Move move, inout matd affine) {
    float kept = share_under_cap(r, material_of(r), move.velocity);
    if (kept < 1.0) {
        tally_momentum(FROM_CAPS, (kept - 1.0) * mass_scale * mass * move.velocity);
        atomicAdd(status.speed_caps, 1u);
        move.velocity *= kept;
        affine *= kept;
    }
    move.drift *= share_under_cap(r, material_of(r), move.drift);
}

// The host works out gravity's impulse, and must count the mass that was removed after falling.
void count_removal(uint source, float mass, vecd velocity) {
    atomicAdd(status.removed, 1u);
    tally_mass(source, -mass_scale * mass);
    tally_momentum(source, -mass_scale * mass * velocity);
    tally_mass(FROM_GRAVITY, mass_scale * mass);
}

// Moves the particle, and returns whether it has left through an open wall.
bool advect(inout Record r, vecd drift) {
    Place place = place_of(r);
    Faces faces = faces_from(place.cell);
    ivecd moved = place.fraction + whole_units(drift * (cells_per_speed * float(ONE_CELL)));
    ivecd beyond = moved - clamp(moved, faces.low, faces.high);
    bool leaves = min(beyond, 0) * open_low + max(beyond, 0) * open_high != ivecd(0);
    set_place(r, place_beside(place.cell, leaves ? moved : moved - beyond));
    return leaves;
}

// The speed that each plane has given the particle. With a grid, it follows from the pressure.
vec3 pressing_on(uint i, Solved solved, float density) {
    vec3 pressing = solved.pushes;
    for (int k = 0; bool(HAS_GRID) && k < plane_count(i); k++) {
        float speed = max(solved.pressure, 0.0) * cells_per_speed / (density * FIRST_LAYER);
        pressing[k] = READ(PLANES + k, i).w < FIRST_LAYER ? speed : 0.0;
    }
    return pressing;
}

void move_particle(uint i, inout Record r, float mass, Solved solved, matd affine,
                   inout Move move) {
    if (plane_count(i) > 0) {
        resolve_contact(i, cells_in_domain(place_of(r)), mass,
                        pressing_on(i, solved, density_of(r, material_of(r))), affine, move);
    }
    set_strain_zz(r, solved.change);
    set_solved_pressure(r, solved.pressure);
    set_slack(r, 1.0 + READ(PROPERTIES, i).z);
    if (advect(r, move.drift)) {
        count_removal(FROM_WALLS, mass, move.velocity);
#if SINKS
    } else if (int(READ(PROPERTIES, i).w) >= IN_SINK) {
        set_grip(r, GONE);
        count_removal(FROM_SINKS, mass, move.velocity);
#endif
    }
}

#if COUPLED
// Leaves SPH's push on an MPM particle for MPM to apply. MPM records it in the ledger as a force,
// so the opposite push on the liquid is recorded there too.
void leave_push(uint i, Record r, float mass, vecd gain) {
    if (gain != vecd(0.0)) {
        tally_momentum(FROM_FORCES, -mass_scale * mass * gain);
    }
    set_guest_push(r, gain / dt);
    set_slack(r, -1.0);
    store_spare(destination_of(i), r);
}
#endif

void finish(uint i, Solved solved) {
    Record r = record_of(i);
    float mass = READ(MOTION, i).w;
#if COUPLED
    if (is_mpm_point(POINT(i))) {
        leave_push(i, r, mass, solved.velocity);
        return;
    }
#endif
    Move move = Move(solved.velocity, solved.drift);
    matd affine = transpose(solved.rows);
    float sum = dot(abs(move.velocity) + abs(move.drift) + row_sums(affine), vecd(1.0));
    if (!is_finite(sum + solved.change + solved.pressure)) {
        fail(0, FAILED_NOT_FINITE, get_id(r));
        return;
    }
    cap_speed(r, mass, move, affine);
    if (advecting && length(move.drift) * cells_per_speed > most_travel) {
        fail(0, FAILED_TOO_FAST, get_id(r));
        return;
    }
    if (advecting) {
        move_particle(i, r, mass, solved, affine, move);
    }
    set_velocity(r, move.velocity);
    set_affine(r, affine);
    store_spare(destination_of(i), r);
}
