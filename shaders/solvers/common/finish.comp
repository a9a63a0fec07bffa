// Ends a substep: each particle meets the solids, moves, and keeps what the method has found.
layout(local_size_x = 128) in;

#define POSE_ACCESS
#include "solvers/common/contact.glsl"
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

// The host works out gravity's impulse, and needs to know that this particle had it.
void count_removal(uint source, float mass, vecd velocity) {
    atomicAdd(status.removed, 1u);
    tally_mass(source, -mass_scale * mass);
    tally_momentum(source, -mass_scale * mass * velocity);
    tally_mass(FROM_GRAVITY, mass_scale * mass);
}

// Gives whether it has left through an open wall.
bool advect(inout Record r, vecd drift) {
    Place place = place_of(r);
    Faces faces = faces_from(place.cell);
    ivecd moved = place.fraction + whole_units(drift * (cells_per_speed * float(ONE_CELL)));
    ivecd beyond = moved - clamp(moved, faces.low, faces.high);
    bool leaves = min(beyond, 0) * open_low + max(beyond, 0) * open_high != ivecd(0);
    set_place(r, place_beside(place.cell, leaves ? moved : moved - beyond));
    return leaves;
}

// With a grid, the speed that the pressure gives the layer along a solid.
vec3 pressing_on(uint i, float density) {
    vec3 pressing = GIVEN(PUSHES, i).xyz;
    for (int k = 0; bool(HAS_GRID) && k < face_count(i); k++) {
        float speed = max(GIVEN(DRIFT, i).w, 0.0) * cells_per_speed / (density * FIRST_LAYER);
        pressing[k] = GIVEN(PLANES + k, i).w < FIRST_LAYER ? speed : 0.0;
    }
    return pressing;
}

void keep_state(uint i, inout Record r) {
    set_strain_zz(r, GIVEN(RESULT, i).w);
#ifdef LANES_solved_pressure
    set_solved_pressure(r, GIVEN(DRIFT, i).w);
#endif
#ifdef LANES_slack
    set_slack(r, 1.0 + GIVEN(TRAITS, i).z);
#endif
}

void move_on(uint i, inout Record r, float mass, matd affine, inout Move move) {
    if (face_count(i) > 0) {
        meet_solids(i, cells_in_domain(place_of(r)), mass,
                    pressing_on(i, density_of(r, material_of(r))), affine, move);
    }
    keep_state(i, r);
    if (advect(r, move.drift)) {
        count_removal(FROM_WALLS, mass, move.velocity);
#if SINKS
    } else if (GIVEN(PUSHES, i).w > 0.0) {
        set_grip(r, GONE);
        count_removal(FROM_SINKS, mass, move.velocity);
#endif
    }
}

#if HAS_RESIDENTS
// Its solver enters the push in the ledger as a force, so the guests' side goes there too.
void leave_push(uint i, Record r, float mass) {
    vecd gain = vecd(GIVEN(RESULT, i));
    if (gain != vecd(0.0)) {
        tally_momentum(FROM_FORCES, -mass_scale * mass * gain);
    }
    set_guest_push(r, gain / dt);
    set_slack(r, -1.0);
    store_record(i, r, LANES_guest_push | LANES_slack);
}
#endif

void main() {
    OWN_POINT(i)
    Record r = load_record(i);
    float mass = GIVEN(MOTION, i).w;
#if HAS_RESIDENTS
    if (is_resident(POINT(i))) {
        leave_push(i, r, mass);
        return;
    }
#endif
    Move move = Move(vecd(GIVEN(RESULT, i)), vecd(GIVEN(DRIFT, i)));
    matd affine = transpose(
        matd(mat3(GIVEN(ROWS, i).xyz, GIVEN(ROWS + 1, i).xyz, GIVEN(ROWS + DIM - 1, i).xyz)));
    float sum = dot(abs(move.velocity) + abs(move.drift) + row_sums(affine), vecd(1.0));
    if (!is_finite(sum + GIVEN(RESULT, i).w + GIVEN(DRIFT, i).w)) {
        fail(0, FAILED_NOT_FINITE, get_id(r));
        return;
    }
    cap_speed(r, mass, move, affine);
    if (advecting && length(move.drift) * cells_per_speed > most_travel) {
        fail(0, FAILED_TOO_FAST, get_id(r));
        return;
    }
    if (advecting) {
        move_on(i, r, mass, affine, move);
    }
    set_velocity(r, move.velocity);
    set_affine(r, affine);
    store_record(i, r, ALL_LANES);
}
