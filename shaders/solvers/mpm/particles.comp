// The particle pass: it ends one substep and begins the next. It gathers, moves and deforms each
// particle, then scatters its momentum, stress and forces. Velocity stays in registers in between.
//
// Its four parts are switched by a uniform and not by defines, so that the passes at the two ends
// of a run of substeps, and the stages, are the same machine code as those within it, and round the
// same way. That needs no `precise`, which on NVIDIA stops loops from unrolling.
layout(local_size_x = GROUP_SIZE) in;

#define ASKS_ONLY_OF_PARTICLES // and not of a material that none has
#define PENDING_BINS 32
#define PENDING_SETS uint(1 + SURFACE_TENSION + SPEED_CAPS) // forces come first
#include "solvers/mpm/begin_substep.glsl"
#include "solvers/mpm/end_substep.glsl"

void step_particle(uint i) {
    Record r = load_record(i);
    Mover m = Mover(i, r, material_of(r), offset_from(tile_origin, get_position(r)), vecd(0.0),
                    point_of(r));
    if ((bool(OPEN_WALLS) && is_outside(m.offset, tile_faces)) || limit_of(i).w == GONE.w) {
        return;
    }
    if (!gathering) {
        Record stored = load_record(i); // anew, so that a pass that gathers does not load these
        m.velocity = get_velocity(stored);
        m.point.L = widen(get_affine(stored));
    } else if (!end_substep(m)) {
        return;
    }

    // Also without scattering, so that a state with no stress is never kept.
    Point trial = m.point;
    Response response = respond(m.material, m.point);
#ifdef LANES_plastic_work
    float work = plastic_work(response.stress, trial, m.point) / density_of(m.record, m.material);
    set_plastic_work(m.record, get_plastic_work(m.record) + work);
#endif
#ifdef LANES_edges
    if (committing && materials[m.material].splits && differs(trial.H, m.point.H)) {
        set_edges(m.record, edges_after_flow(m.record, trial.H, m.point.H));
        store_record(i, m.record, LANES_edges);
    }
#endif
    if (committing && ((STORES_ONCE && gathering) || has_changed(trial, m.point))) {
        store_shape(m);
    }
    if (!is_sound(response, m.point)) {
        fail_particle(max(substep, 0), FAILED_NOT_FINITE);
    } else if (scattering) {
        if (bool(DAMPS_WAVES) && materials[m.material].is_continuous &&
            !differs(trial.H, m.point.H)) {
            response.stress += wave_damping_stress(m, response);
        }
        begin_substep(m, response);
    }
}

// llvmpipe runs a loop's body once more than a test at its top allows, so this has it at the end.
void step_particles(uint first, uint end) {
    uint i = first + own_thread;
    if (i >= end) {
        return;
    }
    do {
        failure = NOWHERE;
        step_particle(i);
        if (failure != NOWHERE) {
            fail(int(failure / 8u), failure % 8u, get_id(load_record(i)));
        }
        i += gl_WorkGroupSize.x;
    } while (i < end);
}

void open_job() {
    tile_is_near = bool(COLLIDERS) && jobs[own_job].is_near != 0u;
    tile_has_walls =
        bvec2(tile_has_planes(own_job, substep), tile_has_planes(own_job, substep + 1));
    open_tile();
    open_sums();
#if BATCH > 0
    open_batches();
#endif
#if FORCE_COUNT > 0
    clear_pending(0u);
#endif
#if SURFACE_TENSION
    clear_pending(1u);
#endif
#if SPEED_CAPS
    clear_caps();
#endif
}

void close_job() {
    close_sums();
#if FORCE_COUNT > 0
    tally_pending(0u, FROM_FORCES);
#endif
#if SURFACE_TENSION
    tally_pending(1u, FROM_SURFACES);
#endif
#if SPEED_CAPS
    tally_caps();
#endif
}

void main() {
    if (!take_job()) {
        return;
    }
    uint first = jobs[own_job].first, end = first + jobs[own_job].count;
    bool failed_before = status.failure < (gathering ? failure_code(substep, FAILED_TOO_FAST) : 0u);
    open_job();
    wait_for_group();
#if BATCH > 0
    do {
        step_particles(first, failed_before ? first : min(first + BATCH, end));
        scatter_batch();
        first += BATCH;
    } while (first < end);
#else
    step_particles(first, failed_before ? first : end);
#endif
    wait_for_group();
    close_job();
}
