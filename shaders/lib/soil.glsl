// What the frictional models share. Stresses are Kirchhoff's principal stresses, greatest first.
// A soil calls soil_trial, returns the trial stress to its yield surface, and calls soil_stress.
#include "lib/hencky.glsl"

struct Strength {
    float friction; // the sine of the angle
    float dilation; // the sine of the angle
    float cohesion; // times the cosine of the friction angle
    float tension;
    float volume; // ln J, for which the strengths are scaled
};

// Strengths are given as Cauchy stresses, so Kirchhoff's grow with the soil's final volume.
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

// Moves a `returned` stress that shear flow has left beyond the cone's tip to that tip.
vec3 stop_at_apex(vec3 returned, vec3 trial, Strength s, Lame lame, inout float gaps) {
    if (s.friction * trace(returned) <= 3.0 * s.cohesion) {
        return returned;
    }
    float apex = s.cohesion / s.friction;
    gaps += max(trace(trial) / 3.0 - apex, 0.0) / bulk_modulus_of(lame);
    return vec3(apex);
}

// Rankine's return, by one, two or three cracks. A stress inside a friction cone stays inside.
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

struct SoilTrial {
    Lame lame;
    Principal principal;
    vec3 strain, stress; // if the whole step were elastic
    Strength strength;
};

// `degrees` are the angles of friction and of dilation.
SoilTrial soil_trial(Lame lame, vec2 degrees, float cohesion, float tension, mat3 H,
                     inout float gaps) {
    Principal principal = principal_strain(H);
    vec3 strain = close_gaps(principal.strain, gaps);
    return SoilTrial(lame, principal, strain, hencky_stress(lame, strain),
                     strength_of(degrees, cohesion, tension, lame, strain));
}

// Limits a `returned` stress by the apex and the tensile strength, and updates the state to match.
mat3 soil_stress(SoilTrial t, vec3 returned, inout mat3 H, inout float gaps,
                 inout float plastic_strain) {
    vec3 stress = stop_at_apex(returned, t.stress, t.strength, t.lame, gaps);
    stress = cut_off_tension(stress, t.strength, t.lame, gaps);
    vec3 kept = stress == t.stress ? t.strain : strain_left(stress, t.strength, t.lame);
    plastic_strain += yield_to(kept, t.principal, H);
    return along_axes(t.principal.axes, stress);
}
