// A small ball that a system adds to a picture.
#pragma once
#include "base/shared.h"

SHARED_STRUCT(glyph, Glyph) {
    float4 place; // in metres from the domain's near corner; w is the spacing, or 0 to hide it
    float4 color;
};
