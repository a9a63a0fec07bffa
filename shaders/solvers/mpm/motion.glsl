// How a particle moves and deforms over a substep.
#include "constitutive/tension.glsl"
#include "solvers/mpm/limit.glsl"
#include "world/move.glsl"
#include "world/status.glsl"

uniform float cells_per_speed;     // dt / dx
uniform ivecd open_low, open_high; // 1 for each open face
uniform vec2 separation;           // in compression, and otherwise

// That of a liquid just stiff enough for the flow. A stiffer one is corrected no faster, or its
// disorder would blow it apart.
uniform float flow_sound;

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
    float rate = VOLUME_RELAXATION * min(liquid.sound_speed, flow_sound) * cells_per_speed;
    return min(change + rate * (target - change), liquid.max_expansion);
}

// The same for a gas, whose particles fill the space around them when their volumes are right.
// They lie too far apart for the grid alone to follow them, so it must be quicker.
float corrected_gas_volume(Point p, Record r, uint material, float fill) {
    float rate = 4.0 * VOLUME_RELAXATION * wave_speed_of(material, p) * cells_per_speed;
    float error = log(max(fill, 0.1));
    error -= clamp(error, -VOLUME_TOLERANCE, VOLUME_TOLERANCE);
    float most = max(MOST_GAS_SHARE / size_of(r, material).share - 1.0, 0.0);
    return min(p.H[2][2] + (1.0 + p.H[2][2]) * expm1(-rate * error), most);
}

// A surface is sparse, and must keep the pressure that its tension causes all the same.
float held_by_tension(float change, Record r, uint material, Liquid liquid) {
    float tension = tensions_of(r, material).surface;
    float modulus = density_of(r, material) * liquid.sound_speed * liquid.sound_speed;
    return tension > 0.0 ? max(change, -tension / (dx * modulus)) : FLOAT_MAX;
}

// The volume that a liquid's model is to see, less 1.
float corrected_liquid_volume(float change, Point p, Record r, uint material, float fill) {
    Liquid liquid = liquid_of(material, p);
    float corrected = corrected_volume(change, fill, liquid);
#if SURFACE_TENSION
    corrected = is_simple_liquid(material)
                    ? min(corrected, held_by_tension(change, r, material, liquid))
                    : corrected;
#endif
    return corrected;
}

void deform(inout Point p, Record r, uint material, float fill) {
    float shift = bool(AVERAGES) ? p.mpm_mean_shift : 0.0;
    if (keeps_only_volume(material)) {
        float change = p.H[2][2] + dt * trace(p.L) * (1.0 + p.H[2][2]);
#if AVERAGES
        // As plastic shear does for a solid, the flow relieves a liquid of its departure from the
        // mean.
        float relieved = min(flow_sound * cells_per_speed, 1.0) * shift;
        change += relieved * (1.0 + change);
        shift -= relieved;
        p.mpm_mean_shift = shift;
#endif
        if (bool(CORRECT_VOLUME) && is_liquid(material)) {
            float gain = bool(AVERAGES) ? expm1(shift) * (1.0 + change) : 0.0;
            change = corrected_liquid_volume(change + gain, p, r, material, fill) - gain;
        }
        p.H = strain_of_volume(change);
        if (bool(CORRECT_VOLUME) && is_gas(material)) {
            p.H = strain_of_volume(corrected_gas_volume(p, r, material, fill));
        }
    } else {
        p.H += dt * (p.L + p.L * p.H);
    }
    if (bool(CORRECT_VOLUME) && is_paste(material)) {
        float change = volume_change(p.H);
        change += bool(AVERAGES) ? expm1(shift) * (1.0 + change) : 0.0;
        float gain = corrected_liquid_volume(change, p, r, material, fill) - change;
        p.H += gain / (3.0 * (1.0 + change)) * (p.H + mat3(1.0));
    }
}

#if FINDS_GAPS
// Grains that have fallen apart no longer see a velocity gradient, so their gaps are kept near the
// room that the grid shows. Soil that is whole has no gaps, however thin it is.
float gaps_by_fill(Point p, float packing) {
    const float LEAST_OFFSET = -0.01, MOST_OFFSET = 0.2; // disorder makes a full cell's fill uneven
    float room = -log(max(packing, 0.01)) - (bool(VOLUME_CHANNEL) ? 0.0 : p.mpm_dilation);
    return p.gained_volume > 0.0
               ? clamp(p.gained_volume, room + LEAST_OFFSET, max(room + MOST_OFFSET, 0.0))
               : p.gained_volume;
}
#endif

ivecd moved_by(ivecd offset, vecd velocity) {
    return offset + whole_units(velocity * (cells_per_speed * float(ONE_CELL)));
}

// What ASFLIP lets a particle move by of its own velocity, beyond the grid's (Fei et al. 2021).
vecd separating_part(ivecd offset, vecd of_grid, vecd own, mat3 H, Faces faces) {
    vecd part = (volume_change(H) < 0.0 ? separation.x : separation.y) * own;
    return is_outside(moved_by(offset, of_grid + part), faces) ? vecd(0.0) : part;
}

// Keeps to a collider's hard limit (solvers/mpm/limit.glsl), which is a last resort too.
vecd limited(vecd velocity, vec4 limit) {
    float lacking = limit.w / cells_per_speed - dot(vecd(limit), velocity);
    if (limit.w != STEERED && (lacking <= 0.0 || vecd(limit) == vecd(0.0))) {
        return velocity;
    }
    atomicAdd(status.clamps, 1u);
    return limit.w == STEERED ? vecd(limit) / cells_per_speed : velocity + lacking * vecd(limit);
}

// The walls act on the grid; holding a particle inside them is a last resort, and is counted.
ivecd advect(ivecd offset, vecd velocity, Faces faces) {
    ivecd moved = moved_by(offset, velocity);
    ivecd beyond = moved - clamp(moved, faces.low, faces.high);
    bool leaves =
        bool(OPEN_WALLS) && min(beyond, 0) * open_low + max(beyond, 0) * open_high != ivecd(0);
    if (beyond == ivecd(0) || leaves) {
        return moved;
    }
    atomicAdd(status.clamps, 1u);
    return moved - beyond;
}
