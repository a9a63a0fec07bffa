// Mixed stress and strain control: finds the strain at which any model gives a target stress.
#include "constitutive/material.glsl"

// A tensor's xx, yy, zz, xy, yz and xz. A shear strain is simple: xy moves x in proportion to y.
#define Six float[6]
const Six NO_STRAIN = Six(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);

struct Control {
    uint material;
    Point start;
    mat3 strain; // the velocity gradient times dt
    Six target;  // the stress; NaN where the strain is given
    bool is_kirchhoff;
};

struct Strained {
    Point point;
    mat3 strain;
    Six stress;
    float stiffness;
};

// exp(A) - I, so that a rotation strains nothing.
mat3 matrix_expm1(mat3 A) {
    A /= 32.0;
    mat3 E = A + A * (A + A * (A + A * A / 4.0) / 3.0) / 2.0;
    for (int i = 0; i < 5; i++) {
        E = 2.0 * E + E * E;
    }
    return E;
}

// The point after the given strain and `more`, with its stress.
Strained strained(Control c, Six more) {
    Point p = c.start;
    mat3 A = c.strain + mat3(more[0], 0.0, 0.0, more[3], more[1], 0.0, more[5], more[4], more[2]);
    mat3 E = keeps_only_volume(c.material) ? strain_of_volume(expm1(trace(A))) : matrix_expm1(A);
    p.H += E + E * p.H;
    p.L = p.dt > 0.0 ? A / p.dt : mat3(0.0);
    p.dt = max(p.dt, 1e-12); // a model may divide by it
    Response response = respond(c.material, p);
    mat3 s = response.stress / (c.is_kirchhoff ? 1.0 : 1.0 + volume_change(p.H));
    return Strained(p, A, Six(s[0][0], s[1][1], s[2][2], s[1][0], s[2][1], s[2][0]),
                    materials[c.material].density * response.wave_speed * response.wave_speed);
}

float norm_of(Six values) {
    float size = 0.0;
    for (int k = 0; k < 6; k++) {
        size += values[k] * values[k];
    }
    return sqrt(size);
}

Six residual(Control c, Six stress) {
    Six lacking;
    for (int k = 0; k < 6; k++) {
        lacking[k] = is_finite(c.target[k]) ? c.target[k] - stress[k] : 0.0;
    }
    return lacking;
}

// Solves (tangent + damping I) step = lacking, where tangent[k] is a column.
Six damped_step(Six tangent[6], float damping, Six lacking) {
    for (int k = 0; k < 6; k++) {
        tangent[k][k] += damping;
    }
    for (int k = 0; k < 6; k++) {
        for (int row = 0; row < 6; row++) {
            float factor = row == k ? 0.0 : tangent[k][row] / tangent[k][k];
            for (int column = k; column < 6; column++) {
                tangent[column][row] -= factor * tangent[column][k];
            }
            lacking[row] -= factor * lacking[k];
        }
    }
    for (int k = 0; k < 6; k++) {
        lacking[k] = clamp(lacking[k] / tangent[k][k], -0.25, 0.25);
    }
    return lacking;
}

// One step of Newton's method, with a tangent from finite differences.
Six newton_step(Control c, Six strain, Strained now, float damping) {
    Six lacking = residual(c, now.stress), tangent[6];
    float nudge =
        1e-3 * (norm_of(strain) + (norm_of(now.stress) + norm_of(lacking)) / now.stiffness) +
        1e-5 * largest(row_sums(now.point.H));
    for (int k = 0; k < 6; k++) {
        Six nudged = strain, after = lacking;
        nudged[k] -= nudge; // into compression, where every soil is stiff
        if (is_finite(c.target[k])) {
            after = residual(c, strained(c, nudged).stress);
        }
        for (int row = 0; row < 6; row++) {
            tangent[k][row] = (after[row] - lacking[row]) / nudge;
        }
    }
    Six step = damped_step(tangent, damping * now.stiffness, lacking);
    for (int k = 0; k < 6; k++) {
        strain[k] += step[k];
    }
    return strain;
}

// Newton's method, with a damping that lets it cross the ranges of strain where a plastic model has
// no stiffness. Returns whether `best` meets the target.
bool meet_stress(Control c, out Strained best) {
    // Soil with gaps has no stiffness to go by, so under a pressure the first guess closes them.
    Six strain = NO_STRAIN;
    if (c.target[0] < 0.0 && c.target[1] < 0.0 && c.target[2] < 0.0) {
        strain[0] = strain[1] = strain[2] = -gaps_of(c.start) / 3.0;
    }
    Strained now = strained(c, strain);
    float miss = norm_of(residual(c, now.stress)), least_miss = miss, damping = 0.01;
    float scale = miss + norm_of(now.stress);
    best = now;
    for (int i = 0; i < 48 && least_miss > 2e-6 * scale && now.stiffness > 0.0; i++) {
        Six next_strain = newton_step(c, strain, now, damping);
        Strained next = strained(c, next_strain);
        float next_miss = norm_of(residual(c, next.stress));
        bool is_in_gap = norm_of(now.stress) == 0.0; // an overshoot from there is easy to undo
        if (!is_finite(next_miss) || (next_miss > 1.0001 * miss && !is_in_gap)) {
            damping *= 10.0;
            continue;
        }
        strain = next_strain;
        now = next;
        miss = next_miss;
        damping *= 0.2;
        if (miss < 0.99 * least_miss) {
            best = now;
            least_miss = miss;
        }
    }
    float rounding = 1e-6 * largest(row_sums(best.point.H) + row_sums(best.strain));
    return least_miss <= 1e-3 * scale + rounding * best.stiffness;
}
