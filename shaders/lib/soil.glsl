// What the frictional models share. Stresses are Kirchhoff's principal ones, the greatest first.
#include "lib/hencky.glsl"

struct Strength {
    float friction; // the sine of the angle
    float dilation; // the same
    float cohesion; // times the cosine of the friction angle
    float tension;
    float volume; // the logarithm of that for which they are scaled
};

// The strengths are given as Cauchy's, so they grow with the volume that the soil ends at.
Strength strength_of(vec2 degrees, float cohesion, float tension, Lame lame, vec3 strain) {
    vec2 sines = sin(radians(degrees));
    cohesion *= sqrt(1.0 - sines.x * sines.x);
    float most = min(tension, sines.x > 0.0 ? cohesion / sines.x : 1e30);
    float volume = min(trace(strain), most / bulk_modulus_of(lame)), J = exp(volume);
    return Strength(sines.x, sines.y, J * cohesion, J * min(tension, 1e30), volume);
}

// Soil that has been pulled apart bears nothing until its gaps have closed. If it forgot them, each
// jolt would leave a heap larger (Tampubolon et al. 2017).
vec3 close_gaps(vec3 strain, inout float gaps) {
    float closed = clamp(-trace(strain), 0.0, gaps);
    gaps -= closed;
    return strain + closed / 3.0;
}

// For a stress that shear flow has left at `returned`, which may lie beyond the cone's tip.
vec3 stop_at_apex(vec3 returned, vec3 trial, Strength s, Lame lame, inout float gaps) {
    if (s.friction * trace(returned) <= 3.0 * s.cohesion) {
        return returned;
    }
    float apex = s.cohesion / s.friction;
    gaps += max(trace(trial) / 3.0 - apex, 0.0) / bulk_modulus_of(lame);
    return vec3(apex);
}

// Rankine's return, by one, two or three cracks. It keeps a stress inside a friction cone.
vec3 cut_off_tension(vec3 stress, Strength s, Lame lame, inout float gaps) {
    vec3 excess = stress - s.tension;
    if (excess.x <= 0.0) {
        return stress;
    }
    vec3 sums = vec3(excess.x, excess.x + excess.y, trace(excess));
    float opened = largest(sums / (2.0 * lame.mu + lame.lambda * vec3(1.0, 2.0, 3.0)));
    gaps += opened;
    return min(stress - lame.lambda * opened, s.tension);
}

// The strain of a returned stress. Dilation and cracks leave a smaller volume than the strengths
// were scaled for, so the stress shrinks with it.
vec3 strain_left(inout vec3 stress, Strength s, Lame lame) {
    stress *= exp(min(trace(stress) / (3.0 * bulk_modulus_of(lame)) - s.volume, 0.0));
    return hencky_strain(lame, stress);
}
