// Limits of a world that C and GLSL share.
#pragma once
#include "base/shared.h"

SHARED_UINT(MAX_FIELDS, 256); // of velocity: one for each separate body, and one for all else
