// Particle shifting (Lind et al. 2012). Shear draws particles into rows, which a viscous liquid is
// too slow to break up, and their fill then reads as a compression that takes work. So each is
// moved down the gradient of the fill, with no change of velocity.
layout(local_size_x = 128) in;

#include "constitutive/material.glsl"
#include "solvers/common/neighbourhood.glsl"
#include "solvers/common/records.glsl"

uniform float head; // the pressure that the loads can give, over the density, in m^2/s^2

// A shift is a diffusion of the fill. In a substep it is PER_STRAIN squared cells per unit of
// strain, but at most PER_VISCOSITY times the diffusion of momentum.
const float PER_STRAIN = 100.0, PER_VISCOSITY = 10.0;

// A method that PREDICTS has solved for the pressure, and may take Lind's limit of h^2 / 2. With an
// explicit pressure, that much would excite sound.
const float MOST_DIFFUSION = PREDICTS > 0.0 ? SMOOTHING_RADIUS / 8.0 * SMOOTHING_RADIUS : 0.05;

const float MOST_SHIFT = 2.0; // in cells per unit of strain

// Shifted particles are no lattice, and their fill scatters by this much. They get it as slack, at
// this rate per unit of strain.
const float DISORDER = 0.02, DISORDER_PER_STRAIN = 2.0;

// The shear rate in 1/s, less that of a plane sound wave with the same divergence.
float shear_rate(uint i) {
    matd rows = gradient_rows(i);
    float divergence = trace(widen(rows)), squares = 0.0;
    matd shear = 0.5 * (rows + transpose(rows)) - matd(divergence / float(DIM));
    for (int axis = 0; axis < DIM; axis++) {
        squares += dot(shear[axis], shear[axis]);
    }
    return max(sqrt(2.0 * squares) - sqrt(2.0 - 2.0 / float(DIM)) * abs(divergence), 0.0);
}

// A pressure that exceeds the viscous stress breaks up the rows by itself. A shift would work
// against it, and never let the liquid come to rest.
float share_of_shift(float stress) {
    float share = head > 0.0 ? stress / (stress + head) : 1.0;
    return share * share;
}

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    Record r = record_of(i);
    if (is_mpm_point(own) || !is_liquid(material_of(r))) {
        return;
    }
    float lead = PREDICTS * cells_per_speed;
    Hidden hidden = hidden_by_solids(i, lead * vecd(READ(DRIFT, i)), lead);
    float fill = hidden.share;
    vecd gradient = 0.5 * along_normals(i, hidden.slopes); // mirror images move with the particle
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        vec2 kernel = volume_of(point) * kernel_at(offset);
        fill += kernel.x;
        gradient += kernel.y * offset;
    }
    float viscosity = READ(PROPERTIES, i).x * volume_of(own) / READ(MOTION, i).w; // kinematic
    float rate = shear_rate(i), strain = rate * dt, share = share_of_shift(viscosity * rate);
    float diffusion = min(min(PER_STRAIN * share * strain, MOST_DIFFUSION),
                          PER_VISCOSITY * viscosity * cells_per_speed * cells_per_speed / dt);
    diffusion = min(diffusion, MOST_SHIFT * strain / max(length(gradient), 1e-6));

    // At a surface the gradient comes from the liquid's shape, not from disorder.
    vecd shift = -diffusion * interior_share(fill) * gradient;
    WORK(DRIFT, i).xyz += widen(shift) / cells_per_speed;

    float slack = READ(PROPERTIES, i).z;
    float earned = max(get_slack(r) - 1.0, slack) + DISORDER_PER_STRAIN * strain;
    WORK(PROPERTIES, i).z = max(slack, min(mix(slack, earned, share), DISORDER));
}
