// How fast a particle of liquid rises or sinks through the other liquids around it.
#include "lib/dimension.glsl"

uniform vecd gravity;
uniform float least_viscosity; // of the liquids, in Pa s

// Means over the liquids alone, and gradients per cell.
struct Mixture {
    float density;
    vecd density_gradient;
    vecd liquid_gradient; // of the share of space that they fill
    vecd energy_gradient; // of the surfaces' energy, in N/m, per share of a cell
};

// In cells: beside a flat interface, a particle's contrast with the mean is at most this times the
// mean's gradient. It grows with the kernel's width, and the default suits a grid.
#ifndef INTERFACE_WIDTH
#define INTERFACE_WIDTH 0.75
#endif

// A drop smaller than a cell would never move: the liquids at a node share one
// velocity, and neighbours under pressure jam. So a particle slips by the terminal speed of a drop
// of its size, in the thinnest of the liquids (after Manninen et al. 1996).
vecd slip_velocity(float density, float diameter, Mixture mixture) {
    // A contrast that the gradient accounts for is an interface, which the solver moves by itself.
    float contrast = density - mixture.density;
    float excess = abs(contrast) - INTERFACE_WIDTH * length(mixture.density_gradient);
    if (excess <= 0.0 || gravity == vecd(0.0)) {
        return vecd(0.0);
    }
    float buoyancy = excess / mixture.density, fall = length(gravity) * diameter;
    float stokes = 18.0 * least_viscosity / (mixture.density * diameter);
    float speed = buoyancy * fall / (stokes + sqrt(max(buoyancy, 0.1) * fall));
    vecd direction = sign(contrast) * normalize(gravity);

    // The slip fades near a surface or a solid.
    return direction * speed * clamp(1.0 + 3.0 * dot(mixture.liquid_gradient, direction), 0.0, 1.0);
}
