/* Shapes, as a world evaluates them. */
#pragma once

#include "gpu/kernel.h"
#include "shapes/sample.h"
