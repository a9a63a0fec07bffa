// Two corrections to a solid's volume. They are made outside its model, and so serve any model.
//
// Against locking, the model sees a volumetric strain that is mostly the grid's mean. A point's
// `mpm_mean_shift` is that strain less the particle's own. The particle keeps its own strain, since
// overwriting it with the mean would diffuse pressure.
//
// A model's stress is per unloaded volume, which plastic flow changes. A point's `mpm_dilation` is
// ln(unloaded volume / initial volume).
#include "constitutive/model.glsl"
#include "generated/layout.glsl"

#define AVERAGES HAS_mean_shift
#define DILATES HAS_dilation

#ifdef HAS_state_gained_volume
#define gaps_of(p) p.gained_volume
#else
#define gaps_of(p) 0.0
#endif

// Beyond this, particles are too far apart to stand for a solid, and would only shorten the step.
const float MOST_DILATION = 1.0;

float plastic_volume_ratio(Point p) {
    return bool(DILATES) ? exp(min(p.mpm_dilation, MOST_DILATION)) : 1.0;
}

// ln J, also for a point that is flat or inverted.
float volumetric_strain(mat3 H) {
    return log1p(max(volume_change(H), -0.99));
}

bool differs(mat3 a, mat3 b) {
    return differs(a[0], b[0]) || differs(a[1], b[1]) || differs(a[2], b[2]);
}

// The share of `mpm_mean_shift` that survives a return mapping. It relaxes at the pace of the shear
// strain, or it would build up without end in a steady flow, and lock the material after all.
float share_unrelieved(mat3 trial, mat3 kept) {
    mat3 shear = deviator(squared_stretch_change(kept));
    mat3 flow = deviator(squared_stretch_change(trial)) - shear;
    float elastic = sqrt(contract(shear, shear));
    return elastic / max(elastic + sqrt(contract(flow, flow)), 1e-20);
}

// What a return mapping adds to `mpm_dilation`. Gaps that open between grains do not count.
float plastic_dilation(Point before, Point after) {
    float opened = gaps_of(after) - gaps_of(before);
    return differs(before.H, after.H)
               ? volumetric_strain(before.H) - volumetric_strain(after.H) - opened
               : 0.0;
}
