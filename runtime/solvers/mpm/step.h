/* Dispatches the passes of substeps, after passes_begin. Nothing here waits for the GPU. Substeps
 * are counted within the segment, and `parts` are those of solvers/mpm/shared.h. */
#pragma once

#include "solvers/mpm/passes.h"

/* Takes a segment of whole substeps. If the host interrupts it, lowers its count. */
void step_segment(passes *passes, substeps *segment);

/* The two ends of one substep that is taken in stages. step_p2g changes no particle, and ends with
 * these parts of the grid pass. */
void step_p2g(passes *passes, unsigned grid_parts);
void step_g2p(const passes *passes, bool advecting);

/* Equation (2), in the substep that begins at `time`. */
void grid_pass(const passes *passes, int64_t n, double time, unsigned parts);

/* Ends substep n with equations (3) to (5), and begins the next at `time` with (1). */
void g2p2g_pass(const passes *passes, int64_t n, double time, unsigned parts);
