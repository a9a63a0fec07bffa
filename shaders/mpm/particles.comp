// The particle pass: it ends one substep and begins the next. It gathers, moves and deforms each
// particle, then scatters its momentum and stress. Velocity stays in registers in between.
//
// `gathering` and `scattering` are uniforms and not defines, so that the passes at the two ends of
// a run of substeps are the same machine code as those within it, and round the same way. That
// needs no `precise`, which on NVIDIA stops loops from unrolling.
layout(local_size_x = GROUP_SIZE) in;

#include "mpm/transfer.glsl"
#include "numerics/dispatch.glsl"
#include "sim/material.glsl"

uniform bool gathering, scattering;
uniform int substep; // the one that is gathered; the next is scattered
uniform uint job_count;
uniform float dt;
uniform float cells_per_speed; // dt / dx
uniform float speed_limit;     // what the sums have room for
uniform float courant_limit;
uniform ivecd open_low, open_high; // 1 for each open face

const float MAX_TRAVEL = 0.75; // in cells per substep

// The share of its error that a liquid's volume loses while sound crosses a cell.
const float VOLUME_RELAXATION = 0.025;

// A smaller error is left alone: even a perfect lattice's fill is 0.5% off beside a wall.
const float VOLUME_TOLERANCE = 0.01;

// Relaxes J - 1 both ways, towards what the particles' true crowding implies. Where the liquid can
// bear tension, a sparse neighbourhood must not create any.
float corrected_volume(float change, float fill, Liquid liquid) {
    float ceiling = liquid.max_expansion > 0.0 ? max(change, 0.0) : 0.2;
    float target = min(1.0 / max(fill, 0.5) - 1.0, ceiling);
    target = clamp(change, target - VOLUME_TOLERANCE, target + VOLUME_TOLERANCE);
    float rate = VOLUME_RELAXATION * liquid.sound_speed * cells_per_speed;
    return min(change + rate * (target - change), liquid.max_expansion);
}

void deform(inout Point p, uint material, float fill) {
    if (keeps_only_volume(material)) {
        float change = p.H[2][2] + dt * trace(p.L) * (1.0 + p.H[2][2]);
        if (bool(CORRECT_VOLUME) && is_liquid(material)) {
            change = corrected_volume(change, fill, liquid_of(material));
        }
        p.H = strain_of_volume(change);
    } else {
        p.H += dt * (p.L + p.L * p.H);
    }
}

// The walls act on the grid; holding a particle inside them is a last resort, and is counted.
ivecd advect(ivecd offset, vecd velocity, Faces faces) {
    vecd travel = velocity * (cells_per_speed * float(ONE_CELL));
    ivecd moved = offset + ivecd(roundEven(travel));
    ivecd beyond = moved - clamp(moved, faces.low, faces.high);
    bool leaves =
        bool(OPEN_WALLS) && min(beyond, 0) * open_low + max(beyond, 0) * open_high != ivecd(0);
    if (beyond == ivecd(0) || leaves) {
        return moved;
    }
    atomicAdd(status.clamps, 1u);
    return moved - beyond;
}

void fail_particle(uint i, int failed_substep, uint cause) {
    fail(failed_substep, cause, get_id(load_record(i)));
}

void store_motion(uint i, vecd velocity, matd affine) {
    Record r = load_record(i);
    set_velocity(r, velocity);
    set_affine(r, affine);
    store_record(i, r, LANES_velocity | LANES_affine);
}

void begin_substep(uint i, Support support, Size size, float density, vecd velocity, Point point,
                   Response response) {
    // MLS-MPM folds the impulse of the stress into the affine field.
    matd gradient =
        dx * matd(point.L) - (INVERSE_MOMENT * cells_per_speed / density) * matd(response.stress);
    float reach = largest(abs(velocity) + 0.5 * float(SUPPORT) * row_sums(gradient));
    float courant = (signal_speed(response, dx) + length(velocity)) * cells_per_speed;
    if (any(greaterThan(uvecd(support.first), uvecd(TILE - SUPPORT)))) {
        fail_particle(i, substep + 1, FAILED_STRAY);
    } else if (courant > courant_limit) {
        fail_particle(i, substep + 1, FAILED_UNSTABLE);
    } else if (reach > speed_limit) {
        fail_particle(i, substep + 1, FAILED_OVERFLOW);
    } else {
        scatter(support, size, velocity, gradient);
    }
}

void step_particle(uint i, ivecd origin, Faces faces) {
    Record r = load_record(i);
    ivecd offset = offset_from(origin, get_position(r));
    if (bool(OPEN_WALLS) && is_outside(offset, faces)) {
        return;
    }
    uint material = material_of(r);
    Point point = Point(strain_of(r), mat3(0.0), dt);
    vecd velocity;
    if (gathering) {
        Flow flow = gather(support_at(offset));
        velocity = flow.velocity;
        point.L = widen(flow.gradient / dx);
        if (length(velocity) * cells_per_speed > MAX_TRAVEL) {
            fail_particle(i, substep, FAILED_TOO_FAST);
            return;
        }
        offset = advect(offset, velocity, faces);
        deform(point, material, flow.fill);
        set_position(r, position_at(origin, offset));
        set_strain(r, point.H);
        store_record(i, r, LANES_position);
        if (!keeps_only_volume(material)) {
            store_record(i, r, LANES_shear);
        }
        if (!scattering) {
            store_motion(i, velocity, matd(point.L));
        }
        if (bool(OPEN_WALLS) && is_outside(offset, faces)) {
            atomicAdd(status.removed, 1u);
            return;
        }
    } else {
        Record stored = load_record(i);
        velocity = get_velocity(stored);
        point.L = widen(get_affine(stored));
    }

    // Also without scattering, so that a state with no stress is never kept.
    Response response = respond(material, point);
    if (!is_finite(dot(row_sums(response.stress), vec3(1.0)) + response.wave_speed)) {
        fail_particle(i, max(substep, 0), FAILED_NOT_FINITE);
    } else if (scattering) {
        begin_substep(i, support_at(offset), size_of(r, material), materials[material].density,
                      velocity, point, response);
    }
}

void main() {
    uint job = min(group_index(), job_count - 1u);
    bool failed_before = gathering && status.failure < failure_code(substep, FAILED_TOO_FAST);
    uint count = group_index() < job_count && !failed_before ? jobs[job].count : 0u;
    uint first = jobs[job].first;
    ivecd origin = ivecd(jobs[job].origin);
    Faces faces = faces_from(origin);

    load_tile(job);
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < count; i += GROUP_SIZE) {
        step_particle(first + i, origin, faces);
    }
    barrier();
    flush_tile(job, substep + 1);
}
