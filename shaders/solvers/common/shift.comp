// Particle shifting (Lind et al. 2012). Shear draws particles into rows, which a viscous liquid is
// too slow to break up, and their cover then reads as a compression that takes work. So each is
// moved down the gradient of the cover, with no change of velocity.
layout(local_size_x = 128) in;

#include "constitutive/material.glsl"
#include "solvers/common/cover.glsl"

uniform float head; // the pressure that the loads can give, over the density, in m^2/s^2

// A shift is a diffusion of the cover. In a substep it is this many squared cells per unit of
// strain, but at most so many times that of the momentum.
const float PER_STRAIN = 100.0, PER_VISCOSITY = 10.0;

// Points that lead have had their pressure solved, and may take Lind's limit of h^2 / 2. With an
// explicit pressure, that much would excite sound.
const float MOST_DIFFUSION = POINTS_LEAD > 0.0 ? SMOOTHING_RADIUS *SMOOTHING_RADIUS / 8.0 : 0.05;

// In cells per unit of strain.
const float MOST_SHIFT = 2.0;

// Shifted particles are no lattice, and their cover scatters by this much. They get it as slack, at
// this rate per unit of strain.
const float DISORDER = 0.02, DISORDER_PER_STRAIN = 2.0;

// In 1/s, less that of a plane sound wave with the same divergence.
float shear_rate(uint i) {
    matd rows =
        matd(mat3(GIVEN(ROWS, i).xyz, GIVEN(ROWS + 1, i).xyz, GIVEN(ROWS + DIM - 1, i).xyz));
    float divergence = 0.0, squares = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        divergence += rows[axis][axis];
    }
    matd deviator = 0.5 * (rows + transpose(rows)) - matd(divergence / float(DIM));
    for (int axis = 0; axis < DIM; axis++) {
        squares += dot(deviator[axis], deviator[axis]);
    }
    return max(sqrt(2.0 * squares) - sqrt(2.0 - 2.0 / float(DIM)) * abs(divergence), 0.0);
}

// A pressure that exceeds the viscous stress breaks up the rows by itself. A shift would work
// against it, and never let the liquid come to rest.
float share_of_shift(float stress) {
    float share = head > 0.0 ? stress / (stress + head) : 1.0;
    return share * share;
}

// In cells: how far its point is from where its faces were found.
vecd moved_since_faces(uint i) {
    return POINTS_LEAD * cells_per_speed * vecd(GIVEN(DRIFT, i));
}

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    Record r = load_record(i);
    if (is_resident(own) || !is_liquid(material_of(r))) {
        return;
    }
    Hidden hidden = hidden_by_solids(i, moved_since_faces(i), POINTS_LEAD * cells_per_speed);
    float cover = volume_of(own) * kernel_at(vecd(0.0)).x + hidden.share;
    vecd gradient = 0.5 * along_faces(i, hidden.slopes); // its images move with it
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        vec2 kernel = volume_of(point) * kernel_at(offset);
        cover += j == i ? 0.0 : kernel.x;
        gradient += kernel.y * offset;
    }
    float viscosity = GIVEN(TRAITS, i).x * volume_of(own) / GIVEN(MOTION, i).w; // kinematic
    float rate = shear_rate(i), strain = rate * dt, share = share_of_shift(viscosity * rate);
    float diffusion = min(min(PER_STRAIN * share * strain, MOST_DIFFUSION),
                          PER_VISCOSITY * viscosity * cells_per_speed * cells_per_speed / dt);
    diffusion = min(diffusion, MOST_SHIFT * strain / max(length(gradient), 1e-6));

    // At a surface the gradient is the liquid's shape, and no disorder.
    vecd shift = -diffusion * inwardness(cover) * gradient;
    WORK(DRIFT, i).xyz += widen(shift) / cells_per_speed;

    float slack = GIVEN(TRAITS, i).z;
    float earned = max(get_slack(r) - 1.0, slack) + DISORDER_PER_STRAIN * strain;
    WORK(TRAITS, i).z = max(slack, min(mix(slack, earned, share), DISORDER));
}
