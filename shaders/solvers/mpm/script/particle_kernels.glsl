// Runs a script's kernels within the particle pass, between the end of one substep and the start of
// the next. By then advect has stored the particle, so what a kernel changes is stored again.
#include "solvers/mpm/particle/state.glsl"
#include "solvers/mpm/particle/tallies.glsl"
#include "solvers/mpm/script/faults.glsl"
#include "solvers/mpm/script/gather.glsl"

// Defines EACH_KERNEL(X) over ranks, functions, and whether each needs the model's response.
#include "generated/particle_kernels.glsl"

uniform int kernel_limit; // only the kernels of a lower rank run
uniform bool may_hold;    // this segment's substeps may hold the grid

// In cells per substep. A greater change of velocity would overflow the ledger's sums.
const float MAX_KICK = 1024.0;

bool has_pushed = false; // this thread has changed a velocity or a position

// What the kernels have done to one particle.
struct Edit {
    Place place;
    bool moves, pushes, reshapes, changes_own;
};

Particle shown(ParticleState p, Place place, GridValues grid, vecd corner, bool responds) {
    Particle seen = particle_of(p.record, p.point, p.velocity, grid);
    seen.position = corner + cells_in_domain(place) * dx;
    return responds ? with_response(seen, p.record, p.point) : seen;
}

// Moving by a difference keeps the bits that a float lacks. The clamp undoes only rounding.
Place displaced(Place place, vecd cells) {
    vecd whole = roundEven(cells);
    ivecd units = place.fraction + ivecd(roundEven((cells - whole) * float(ONE_CELL)));
    ivecd cell = place.cell + ivecd(whole) + (units >> FRACTION_BITS);
    ivecd inside = clamp(cell, ivecd(MARGIN), domain_end_cell);
    Faces faces = Faces(ivecd(0), ivecd(ONE_CELL - 1) + ivecd(equal(inside, domain_end_cell)) *
                                                            (domain_end_fraction - ONE_CELL + 1));
    units = (units & ONE_CELL - 1) + sign(cell - inside) * ONE_CELL;
    return Place(inside, clamp(units, faces.low, faces.high));
}

// H for a new deformation or volume ratio, as particles/fields.glsl works it out.
mat3 edited_strain(ParticleState p, Particle before, Particle after) {
    bool is_volume = keeps_only_volume(p.material);
    mat3 H = p.point.H;
    if (CHANGES(deformation)) {
        float zz = DIM == 3 || is_volume ? 0.0 : H[2][2];
        H = widen(after.deformation - matd(1.0)) + strain_of_volume(zz);
    } else if (is_volume) {
        H = strain_of_volume(after.volume_ratio - 1.0);
    } else {
        float scale = pow(abs(after.volume_ratio / before.volume_ratio), 1.0 / float(DIM));
        H += widen((scale - 1.0) * before.deformation);
    }
    return is_volume ? strain_of_volume(volume_change(H)) : H;
}

// Takes one kernel's changes, or else fails the substep and returns false.
bool take_changes(inout ParticleState p, inout Edit edit, Particle before, Particle after, int rank,
                  vecd corner) {
    int fault = fault_of(before, after, corner);
    if (fault == NO_FAULT && (CHANGES(mass) || CHANGES(material) || CHANGES(temperature))) {
        fault = FAULT_UNFORESEEN;
    }
    if (fault != NO_FAULT) {
        fail_kernel(FAILED_NOT_FINITE, rank, fault, get_id(load_record(p.index)));
        return false;
    }
    if (CHANGES(position)) {
        edit.place = displaced(edit.place, (after.position - before.position) / dx);
        edit.moves = true;
    }
    edit.pushes = edit.pushes || CHANGES(velocity) && after.velocity != before.velocity ||
                  CHANGES(affine) && after.affine != before.affine;
    p.velocity = after.velocity;
    p.point.L = CHANGES(affine) ? widen(after.affine) : p.point.L;
    if (CHANGES(deformation) || CHANGES(volume_ratio)) {
        p.point.H = edited_strain(p, before, after);
        p.point.mpm_mean_shift = 0.0;
        edit.reshapes = true;
    }
#define TAKE_STATE(name)                                                                           \
    p.point.name = after.name;                                                                     \
    edit.reshapes = edit.reshapes || CHANGES(name);
    EACH_STATE(TAKE_STATE)
    Record r = p.record;
#define TAKE_OWN(type, name)                                                                       \
    if (CHANGES(name)) {                                                                           \
        set_own_##name(r, after.name);                                                             \
        edit.changes_own = true;                                                                   \
    }
    EACH_OWN(TAKE_OWN)
    p.record = r;
    return true;
}

// A particle that has left its tile needs a sort before the next substep. So does any that has
// moved in a scene with colliders, whose lists of nearby particles are made for a whole segment.
void move_to(inout ParticleState p, Place place) {
    Record r = p.record;
    set_place(r, place);
    p.offset = offset_from(tile_origin, get_position(r));
    if (bool(COLLIDERS) || any(greaterThanEqual(uvecd(place.cell - tile_origin), uvecd(TILE)))) {
        p.record = r;
        STORE_WORD_anchor(p.index, get_anchor(r));
        if (runs(P2G)) {
            fail(substep + 1, FAILED_STRAY, NOWHERE);
        }
    }
}

// The anchor goes after the velocity, whose lane it may share. A script's field may share a lane
// with the strain or a state, so the record is brought up to date before those lanes are stored.
void store_changes(inout ParticleState p, Edit edit) {
    if (edit.pushes && stores_motion(limit_of(p) != UNVISITED)) {
        store_motion(p, LANES_velocity | LANES_affine);
    } else if (edit.pushes && bool(FLIP)) {
        store_motion(p, LANES_velocity);
    }
    if (edit.moves) {
        move_to(p, edit.place);
    }
    if ((edit.moves || edit.reshapes) && !(STORES_ONCE && runs(COMMIT))) {
        store_shape(p);
    }
    if (edit.changes_own) {
        Record r = p.record;
        set_strain(r, p.point.H);
        set_state(r, p.point);
        store_record(p.index, r, LANES_own);
    }
}

// Returns false if the substep has failed.
bool run_kernels(inout ParticleState p, GridValues grid) {
    vecd gathered = p.velocity;
    Edit edit = Edit(place_beside(tile_origin, p.offset), false, false, false, false);
#define RUN_KERNEL(rank, function, responds)                                                       \
    if (rank < kernel_limit) {                                                                     \
        Particle before = shown(p, edit.place, grid, kernel_corner##rank, responds);               \
        Particle after = before;                                                                   \
        function(after);                                                                           \
        if (!take_changes(p, edit, before, after, rank, kernel_corner##rank)) {                    \
            return false;                                                                          \
        }                                                                                          \
    }
    EACH_KERNEL(RUN_KERNEL)
#if KERNELS_PUSH
    if (edit.pushes) {
        vecd kick = p.velocity - gathered;
        if (largest(abs(kick)) * cells_per_speed > MAX_KICK) {
            fail_particle(substep, FAILED_TOO_FAST);
            return false;
        }
        float mass = mass_scale * size_of(p.record, p.material).mass;
        add_pending(KERNEL_SET, mass / KERNEL_TALLY_UNIT * kick, p.index);
    }
#endif
    has_pushed = has_pushed || edit.pushes || edit.moves;
    store_changes(p, edit);
    return true;
}

// A held grid would overwrite a push. So a segment that may hold it ends here, and the host pauses
// the holds.
void report_pushes() {
    if (has_pushed && status.kernels_pushed == 0u) {
        status.kernels_pushed = 1u;
    }
    if (has_pushed && may_hold && runs(P2G)) {
        fail(substep + 1, FAILED_STRAY, NOWHERE);
    }
}
