// The potential of the last coupling interval, on that interval's box. It is the solve's guess.
#include "physics/magnetism/box.glsl"

layout(std430) restrict buffer kept_potential {
    float kept[];
};

uniform ivecd kept_first, kept_size;

float kept_potential_in(ivecd cell) {
    ivecd nearest = clamp(box_first + cell - kept_first, ivecd(0), kept_size - 1);
    return kept_size.x > 0 ? kept[flatten(nearest, kept_size)] : 0.0;
}
