// Measures of strain and elastic constants. All take H = F - I, and keep their relative accuracy
// at strains far below the spacing of floats near 1.
#include "lib/math.glsl"

// J - 1.
float volume_change(mat3 H) {
    float minors = H[0][0] * H[1][1] - H[0][1] * H[1][0] + H[1][1] * H[2][2] - H[1][2] * H[2][1] +
                   H[0][0] * H[2][2] - H[0][2] * H[2][0];
    return trace(H) + minors + determinant(H);
}

float log_volume_ratio(mat3 H) {
    return log1p(volume_change(H));
}

// F F^T - I.
mat3 squared_stretch_change(mat3 H) {
    return H + transpose(H) + H * transpose(H);
}

// V - I, for the polar decomposition F = V R with R a rotation; where F is inverted, the least
// stretch is negative. V follows from its invariants (Hoger and Carlson 1984), with no SVD.
mat3 stretch_change(mat3 H) {
    mat3 change = squared_stretch_change(H);
    mat3 b = change + mat3(1.0);
    float J = 1.0 + volume_change(H);
    float b1 = trace(b);
    float b2 = 0.5 * (b1 * b1 - contract(b, b));

    // tr V is the largest root of a quartic. From this bound above it, Newton's steps only fall.
    float v1 = sqrt(3.0 * b1);
    for (int i = 0; i < 24; i++) {
        float v2 = 0.5 * (v1 * v1 - b1);
        float fall = (v2 * v2 - b2 - 2.0 * J * v1) / max(2.0 * (v1 * v2 - J), 1e-6);
        v1 -= clamp(fall, 0.0, 0.5 * v1);
        if (fall < 1e-4 * v1) {
            break;
        }
    }
    float v2 = 0.5 * (v1 * v1 - b1);
    mat3 V = ((v1 * v1 - v2) * b - b * b + mat3(v1 * J)) / max(v1 * v2 - J, 1e-6);

    // V^2 = b gives S = (change - S^2) / 2, which scales the error of S by the strain.
    mat3 S = V - mat3(1.0);
    return 0.5 * (change - S * S);
}

// An upper bound on the square of the largest stretch.
float squared_stretch_bound(mat3 H) {
    mat3 change = squared_stretch_change(H);
    return 1.0 + sqrt(contract(change, change));
}

struct Lame {
    float lambda;
    float mu;
};

Lame lame_from(float youngs_modulus, float poisson_ratio) {
    float mu = youngs_modulus / (2.0 * (1.0 + poisson_ratio));
    return Lame(2.0 * mu * poisson_ratio / (1.0 - 2.0 * poisson_ratio), mu);
}

float bulk_modulus_of(Lame lame) {
    return lame.lambda + 2.0 / 3.0 * lame.mu;
}

float p_wave_speed(Lame lame, float density) {
    return sqrt((lame.lambda + 2.0 * lame.mu) / density);
}
