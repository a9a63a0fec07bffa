// What the renderer's host code and shaders share.
#pragma once
#include "base/shared.h"

SHARED_INT(STYLE_SPHERES, 0);
SHARED_INT(STYLE_SPLATS, 1);
SHARED_INT(STYLE_LIQUID, 2);

// The quantity that colours the particles, and the measures of a field that are not a component.
SHARED_INT(BY_MATERIAL, 0);
SHARED_INT(BY_SPEED, 1);
SHARED_INT(BY_HEAD, 2);
SHARED_INT(BY_FIELD, 3);
SHARED_INT(MAGNITUDE, -1);
SHARED_INT(VON_MISES, -2);
SHARED_INT(RAMP_STOPS, 9);

// The uses of view/colliders.comp. Clear colliders are drawn behind a layer, and then in front.
SHARED_INT(TRACE_SHADOWS, 0);
SHARED_INT(TRACE_OPAQUE, 1);
SHARED_INT(TRACE_BEHIND, 2);
SHARED_INT(TRACE_IN_FRONT, 3);
SHARED_INT(TRACE_PICK, 4);

SHARED_STRUCT(sprite, Sprite) {
    float3 centre;
    float spacing;
    uint color; // with the opacity of its surface in alpha
    uint id, is_liquid;
};

// The words of a pick's result. One with all bits set means no hit.
SHARED_INT(PICK_PARTICLE_DEPTH, 0);
SHARED_INT(PICK_PARTICLE, 1);
SHARED_INT(PICK_COLLIDER_DEPTH, 2);
SHARED_INT(PICK_COLLIDER, 3);
