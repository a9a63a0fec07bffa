// The torque-free rotation of a body. Its rotation and spin are pairs of floats, so that its
// angular momentum does not drift. What only corrects them by a little is worked out in single
// floats.
#include "numerics/pair.glsl"
#include "rigid/collider.glsl"

struct Quaternion {
    Pair3 axis;
    Pair w;
};

mat3 rotation_matrix(Quaternion q) {
    vec3 v = q.axis.high;
    mat3 cross_by = mat3(0.0, v.z, -v.y, -v.z, 0.0, v.x, v.y, -v.x, 0.0);
    return mat3(1.0) + 2.0 * q.w.high * cross_by + 2.0 * cross_by * cross_by;
}

// Per unit of mass. `mobility` is the inverse about the unlocked axes, and 0 about the locked ones.
struct Inertia {
    mat3 tensor, mobility;
};

Inertia inertia_of(uint c, Quaternion q) {
    mat3 turn = rotation_matrix(q), tensor = turn * colliders[c].inertia * transpose(turn);
    vec3 d = colliders[c].may_turn.xyz;
    float size = tensor[0].x + tensor[1].y + tensor[2].z; // its cube may not fit in a float
    mat3 free = outerProduct(d, d), locked = matrixCompMult(mat3(1.0), 1.0 - free);
    mat3 m = matrixCompMult(tensor / size, free) + locked;
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return Inertia(tensor, matrixCompMult(cofactors, free) / dot(m[0], cofactors[0]) / size);
}

// Turns v by q or, if `sense` is -1, back.
Pair3 turned(Quaternion q, Pair3 v, float sense) {
    Pair3 twice = cross_of(Pair3(2.0 * q.axis.high, 2.0 * q.axis.low), v);
    Pair3 w = in_each_component(Pair(sense * q.w.high, sense * q.w.low));
    return plus(plus(v, times(twice, w)), cross_of(q.axis, twice));
}

uniform int two = 2; // a uniform, so that long loops of two rounds stay rolled

Pair3 angular_momentum(uint c, Quaternion q, Pair3 spin) {
    mat3 inertia = colliders[c].inertia;
    Pair3 v = spin;
    for (int round = 0; round < two; round++) {
        v = turned(q, v, round == 0 ? -1.0 : 1.0);
        if (round == 0) {
            v = plus(plus(times(in_each_component(COMPONENT(v, x)), inertia[0]),
                          times(in_each_component(COMPONENT(v, y)), inertia[1])),
                     times(in_each_component(COMPONENT(v, z)), inertia[2]));
        }
    }
    return v;
}

// Rotates q by twice an angle so small that these series for its sine and cosine are exact.
Quaternion rotated(Quaternion q, Pair3 half_angle) {
    float s = dot(half_angle.high, half_angle.high);
    float sine_loss = s / 6.0 * (1.0 - s / 20.0),
          cosine_loss = s / 2.0 * (1.0 - s / 12.0 * (1.0 - s / 30.0));
    Pair3 v = plus(half_angle, -sine_loss * half_angle.high);
    Pair3 gain = plus(times(v, in_each_component(q.w)), cross_of(v, q.axis));
    Pair3 axis = plus(plus(q.axis, gain), -cosine_loss * q.axis.high);
    Pair w = plus(minus(q.w, dot_of(v, q.axis)), -cosine_loss * q.w.high);
    float excess = 0.5 * rounded_difference(plus(dot_of(axis, axis), times(w, w)), pair_of(1.0));
    return Quaternion(plus(axis, -excess * axis.high), plus(w, -excess * w.high));
}

// What the mean spin of a small turn adds to the first, by the implicit midpoint rule on Euler's
// equations. With a step that is longer by tan(angle / 2) / (angle / 2), the rule's rotation is
// that by the angle itself, and keeps the energy as well as the angular momentum (Simo and Wong
// 1991).
vec3 gain_of_mean_spin(Inertia inertia, vec3 spin, float seconds) {
    vec3 gain = vec3(0.0);
    for (int iteration = 0; DIM == 3 && iteration < 6; iteration++) {
        vec3 mean = spin + gain;
        float s = seconds * seconds * dot(mean, mean) / 4.0;
        float half_step = 0.5 * seconds * (1.0 + s / 3.0 * (1.0 + 0.4 * s));
        gain = half_step * (inertia.mobility * cross(inertia.tensor * mean, mean));
    }
    return gain;
}

struct Tumbling {
    Quaternion rotation;
    Pair3 spin;
};

// Keeps the angular momentum about the unlocked axes, which in 2D keeps the spin.
Tumbling tumble_a_little(uint c, Tumbling before, Pair seconds) {
    Inertia first = inertia_of(c, before.rotation);
    Pair3 mean = plus(before.spin, gain_of_mean_spin(first, before.spin.high, seconds.high));
    Pair3 half_step = in_each_component(Pair(0.5 * seconds.high, 0.5 * seconds.low));
    Quaternion rotation = rotated(before.rotation, times(mean, half_step));
    if (DIM == 2) {
        return Tumbling(rotation, before.spin);
    }
    Inertia last = inertia_of(c, rotation);
    Pair3 spin =
        plus(before.spin, last.mobility * ((first.tensor - last.tensor) * before.spin.high));
    Pair3 lacking = pair_of(vec3(0.0));
    for (int round = 0; round < two; round++) {
        Tumbling state = round == 0 ? Tumbling(rotation, spin) : before;
        lacking = minus(angular_momentum(c, state.rotation, state.spin), lacking);
    }
    return Tumbling(rotation, plus(spin, last.mobility * lacking.high));
}

// Takes a number of parts that is a power of two, so that they add up to the time exactly.
Tumbling tumble(uint c, Tumbling state, Pair seconds) {
    const float MAX_ANGLE = 0.05, MAX_PARTS = 4096.0;
    float needed = clamp(ceil(seconds.high * length(state.spin.high) / MAX_ANGLE), 1.0, MAX_PARTS);
    int halvings = findMSB(int(needed) - 1) + 1;
    Pair each = Pair(ldexp(seconds.high, -halvings), ldexp(seconds.low, -halvings));
    for (int part = 0; part < 1 << halvings; part++) {
        state = tumble_a_little(c, state, each);
    }
    return state;
}
