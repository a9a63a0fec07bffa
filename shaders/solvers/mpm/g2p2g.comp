// The particle pass of MLS-MPM (Hu et al. 2018). It ends one substep and begins the next, so
// velocity stays in registers in between. The numbers are those of the equations in
// docs/method.md; (2) is in grid.comp.
//
// A uniform switches the parts, and not a define. So the passes at the two ends of a run of
// substeps, and the stages, are the same machine code as those within it, and round the same way.
// That needs no `precise`, which on NVIDIA stops loops from unrolling.
layout(local_size_x = GROUP_SIZE) in;

#define ASKS_ONLY_OF_PARTICLES // no material is looked up unless a particle has it
#include "scene/force.glsl"
#include "solvers/mpm/particle/advect.glsl"
#include "solvers/mpm/particle/deform.glsl"
#include "solvers/mpm/particle/g2p.glsl"
#include "solvers/mpm/particle/p2g.glsl"
#if PARTICLE_KERNELS
#include "solvers/mpm/script/particle_kernels.glsl"
#endif

void step_particle(uint i) {
    ParticleState p = load_particle(i);
    if (is_removed(p)) {
        return;
    }
    if (!runs(G2P)) {
        load_motion(p);
    } else {
        Gathered gathered = g2p(p); // (3) v = sum w U;  C = sum w U r^T / D
        if (bool(PROBE) || !runs(ADVECT)) {
            store_gathered(p);
            return;
        }
#if PARTICLE_KERNELS
        GridValues grid = gather_channels(support_at(weighed_at(p, was_held)), CHANNEL_COUNT);
#endif
        update_deformation(p, gathered.flow); // (4) F = (I + C dt) F
        if (!advect(p, gathered)) {           // (5) x += v dt
            return;
        }
#if PARTICLE_KERNELS
        if (!run_kernels(p, grid)) {
            return;
        }
#endif
    }
    Point trial = p.point;
    Response response = respond(p.material, p.point); // tau(F), after the return mapping
    commit_response(p, trial, response);
    if (!is_sound(response, p.point)) { // also without P2G, so that no such state is kept
        fail_particle(max(substep, 0), FAILED_NOT_FINITE);
    } else if (runs(P2G)) {
        response.stress = with_wave_damping(p, trial, response);
        p2g(p, response); // (1) M += w m;  P += w (m (v + a dt) + (m C - dt V tau / D) r)
    }
}

// The loop tests at its end, since llvmpipe runs a body once more than a test at the top allows.
void step_particles(uint first, uint end) {
    uint i = first + own_thread;
    if (i >= end) {
        return;
    }
    do {
        failure = NOWHERE;
        step_particle(i);
        if (failure != NOWHERE) {
            fail(int(failure / CAUSES), failure % CAUSES, get_id(load_record(i)));
        }
        i += gl_WorkGroupSize.x;
    } while (i < end);
}

void main() {
    if (!take_job()) {
        return;
    }
    uint first = jobs[own_job].first, end = first + jobs[own_job].count;
    bool failed_before = status.failure < (runs(G2P) ? failure_code(substep, FAILED_TOO_FAST) : 0u);
    tile_is_near = bool(COLLIDERS) && jobs[own_job].is_near != 0u;
    tile_has_walls =
        bvec2(tile_has_planes(own_job, gathered_set()), tile_has_planes(own_job, plane_set));
    open_tile(own_job);
    choose_tile_sides(tile_has_walls.y && runs(P2G));
    clear_tile_sums();
    clear_tallies();
#if BATCH > 0
    clear_batch();
    wait_for_group();
    do {
        step_particles(first, failed_before ? first : min(first + BATCH, end));
        deposit_batch();
        first += BATCH;
    } while (first < end);
#else
    wait_for_group();
    step_particles(first, failed_before ? first : end);
#endif
    wait_for_group();
    flush_tile_sums();
    flush_tallies();
#if PARTICLE_KERNELS
    report_pushes();
#endif
}
