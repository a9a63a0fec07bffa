// Continuum damage d, after AnisoMPM (Wolper et al. 2020). Tension drives it, fibres shield from
// it, and its excess over the mean <d> around a particle resists it. The stress falls linearly with
// the strain, so that a crack takes the fracture energy (Bazant and Oh 1983). A point's `crack` is
// d - <d> until it is broken, and then the volumetric strain of its open gap.
#include "lib/hencky.glsl"

// The shear strain that rubble bears per volumetric strain: a friction angle near 30 degrees.
const float RUBBLE_FRICTION = 0.7;

// <d> - d ahead of a crack's tip, and at its face. A particle loses its tension between the two,
// since the faces still share the nodes between them and would otherwise bridge the crack.
const vec2 FACE_LAG = vec2(0.2, 0.33);

const float MOST_GAP = 1.0; // a wider gap is forgotten, since the grid no longer joins its sides

bool is_brittle(uint material) {
    return materials[material].toughness.energy > 0.0;
}

// Broken material is like sand: it bears nothing until its gap has closed.
void crumble(inout Point p) {
    Principal principal = principal_strain(p.H);
    float volume = trace(principal.strain) + p.crack, pressed = min(volume, 0.0);
    vec3 shear = deviator(principal.strain);
    float most = -RUBBLE_FRICTION * pressed;
    if (length(shear) > most || p.crack > 0.0) {
        yield_to(shear * min(most / max(length(shear), 1e-20), 1.0) + pressed / 3.0, principal,
                 p.H);
    }
    p.crack = clamp(volume, 0.0, MOST_GAP);
}

// The greatest tension, in which the part along the fibres counts for less. `fibres` is their
// direction at rest, or zero.
float pull_across(mat3 axes, vec3 tension, vec3 fibres, mat3 H, float fibre_strength) {
    if (fibres == vec3(0.0)) {
        return tension.x;
    }
    vec3 along = normalize(fibres + H * fibres) * axes;
    vec3 pulls = tension * sqrt(1.0 - (1.0 - 1.0 / (fibre_strength * fibre_strength)) *
                                          min(along * along, 1.0));
    return largest(pulls);
}

// Advances the damage, and returns what is left of the model's stress. `work` is this substep's
// plastic work per volume, which in tension counts towards the energy of a ductile crack.
mat3 cracked(mat3 stress, uint material, vec3 fibres, float work, inout Point p) {
    float strength = materials[material].toughness.stress;
    float energy = materials[material].toughness.energy;
#ifdef HAS_vary0_fracture_stress
    strength = own_or(p.vary0_fracture_stress, strength);
#endif
#ifdef HAS_vary0_fracture_energy
    energy = own_or(p.vary0_fracture_energy, energy);
#endif
    float crack_energy = energy / (CRACK_WIDTH * dx); // per volume
    float resistance = max(1.0 + p.crack, 0.1);
    mat3 change = squared_stretch_change(p.H);
    float squared = contract(stress, stress);
    if (p.damage == 0.0 && -p.crack < FACE_LAG.x && work == 0.0 &&
        sqrt(squared / resistance) < strength &&
        0.5 * sqrt(squared * contract(change, change)) < crack_energy * resistance) {
        return stress; // these bounds rule out damage, and save finding the eigenvectors
    }
    mat3 axes;
    vec3 values;
    float scale = sqrt(squared) + 1e-20;
    find_eigenvectors(stress / scale, axes, values);
    vec3 tension = scale * max(values, 0.0);
    float pull =
        pull_across(axes, tension, fibres, p.H, materials[material].toughness.fibre_strength);
    float strain = 0.5 * log1p(max(dot(axes[0], change * axes[0]), 1e-12));

    // `stored` is twice the pull's elastic energy, over what a crack takes. It caps the strength
    // where cells are too large. `ductility` is the breaking strain over that at first damage.
    float stored = pull * strain * (pull / max(tension.x, 1e-20)) / crack_energy;
    float load = max(pull / strength, sqrt(stored));
    float ductility = stored > 1e-20 ? max(2.0 * load * load / stored, 2.0) : 2.0;
    if (p.damage < 1.0) {
        bool tears = p.damage > 0.0 || pull >= strength || strength == FLOAT_MAX;
        float torn = tears && trace(stress) > 0.0 ? work / crack_energy : 0.0;
        float reached = (load * inversesqrt(resistance) - 1.0) / (ductility - 1.0);
        p.damage = min(max(p.damage + torn, reached), 1.0);
        p.crack = p.damage < 1.0 ? p.crack : 0.0;
    }
    float lost = ductility * p.damage / (1.0 + (ductility - 1.0) * p.damage);
    lost = p.damage < 1.0 ? max(lost, smoothstep(FACE_LAG.x, FACE_LAG.y, -p.crack)) : lost;
    return stress - lost * along_axes(axes, tension);
}

#define DAMAGES

void before_model(uint material, inout Point p) {
    if (is_brittle(material) && p.damage >= 1.0) {
        crumble(p);
    }
}

// `trial` is the point before its model responded.
void after_model(uint material, vec3 fibres, Point trial, inout Point p, inout Response response) {
    if (is_brittle(material)) {
        float work = plastic_work(response.stress, trial, p);
        mat3 whole = response.stress, change = squared_stretch_change(p.H);
        response.stress = cracked(whole, material, fibres, work, p);
        float lost = contract(whole - response.stress, change);
        response.uncracked = lost > 0.0 ? 1.0 - lost / max(contract(whole, change), lost) : 1.0;
    }
}
