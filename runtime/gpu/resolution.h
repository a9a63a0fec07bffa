/* Whether floats resolve the positions that a user's GLSL reads. In survey coordinates they are a
 * quarter of a metre apart, so such code has to measure its positions from a nearer point. */
#pragma once

#include "gpu/code.h"

/* A set of axes is a bit mask, with x in bit 0. */
enum { ALL_AXES = 7 };

/* The coarsest spacing of floats that is allowed for a simulation's positions, in cells. */
static const double FINEST_POSITION = 1.0 / 128;

/* These return the axes of a vector that the code reads, and ALL_AXES when in doubt. */
unsigned axes_of_first_argument(const code *code, const char *function);
unsigned axes_of_member(const code *code, const char *member);

/* Returns the first of `axes` along which floats are more than `finest` apart somewhere between
 * `min` and `max`, and stores that `spacing`. Returns -1 if there is no such axis. */
int unresolved_axis(unsigned axes, vector min, vector max, double finest, double *spacing);
