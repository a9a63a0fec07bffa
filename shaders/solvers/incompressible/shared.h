#pragma once
#include "base/shared.h"

// The velocity that a pressure field adds to a free body.
SHARED_STRUCT(body_change, Change) {
    float3 linear, angular;
};
