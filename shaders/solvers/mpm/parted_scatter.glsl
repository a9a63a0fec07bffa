// The scatter of a particle whose support a thin wall parts. It goes straight to the grid.
#include "solvers/mpm/scatter.glsl"
#include "solvers/mpm/sides.glsl"

void scatter_parted(Support s, uint material, Size size, Affine motion, Affine impulse, Solid solid,
                    int substep) {
    vec3 mixture = volume_scale * size.share * mixture_shares(material);
    EACH_OF_SUPPORT(k) {
        Reached at = reach_own_side(own_job, s, k, substep);
        float counts =
            velocity_scale * add_to_grid(at.node, MASS, at.weight * mass_scale * size.mass);
        add_to_grid(at.node, 0, counts * (motion.value + motion.gradient * at.offset));
#if FLIP
        add_to_grid(at.node, IMPULSE, counts * (impulse.value + impulse.gradient * at.offset));
#endif
#if VOLUME_CHANNEL
        add_to_grid(at.node, VOLUME,
                    lagged_volume(at.weight * volume_scale * size.share, solid, s, at.offset));
#endif
        EACH_MIXTURE_CHANNEL(c) {
            add_to_grid(at.node, MIXTURE_CHANNELS[c], at.weight * mixture[c]);
        }
        if (bool(MEAN_STRAIN) && solid.compliance > 0.0) {
            float volume = at.weight * volume_scale * size.share;
            float counts = add_to_grid(at.node, COMPLIANCE, volume * solid.compliance);
            add_to_grid(at.node, STRAIN, counts * (solid.strain / solid.compliance));
        }
        if (bool(FRACTURE) && solid.damage >= 0.0) {
            float brittle = add_to_grid(at.node, BRITTLE, at.weight * volume_scale * size.share);
            add_to_grid(at.node, DAMAGE, solid.damage * brittle);
        }
    }
}
