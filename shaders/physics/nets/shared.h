// What C and GLSL share about nets. Places are in metres from the domain's near corner.
#pragma once
#include "base/shared.h"

// The kinds of element. The last two exert no force, and are only drawn and dragged by the air.
SHARED_UINT(STRETCH, 0);
SHARED_UINT(BEND, 1);
SHARED_UINT(VOLUME, 2);
SHARED_UINT(FACE, 3);
SHARED_UINT(STRAND, 4);

// The stages of step.comp. The broad phase's argument says whether there are springs to take, and a
// step's is its number in the coupling interval.
SHARED_INT(NET_BROAD_PHASE, 0);
SHARED_INT(NET_STEP, 1);

SHARED_UINT(GLYPHS_PER_ELEMENT, 9);
SHARED_FLOAT(NET_STABLE, 0.81); // the greatest (frequency * step)^2 that is stable with contact
SHARED_FLOAT(NET_LOAD_UNITS, 1099511627776.0);
SHARED_FLOAT(CONTACT_MARGIN, 0.5); // the cells by which a knot's reach exceeds the spacing

// The place is the sum of two floats, since a short step may move a knot by less than an ulp.
SHARED_STRUCT(knot_motion, Motion) {
    float4 high, low, velocity;
};

SHARED_STRUCT(knot, Knot) {
    float4 pin;       // from the collider's centroid; w is its id, -1 for the world, or 0 if free
    float4 pin_force; // the mean over the last coupling interval
    float4 rest;      // w is the mass
    uint net;
    uint first, end;  // of its incidences
    bool32 may_touch; // another knot, before the next sort

    // For one coupling interval. The outside force is `push`, less `damper` times the velocity.
    float4 start, start_velocity, displacement, push;
    float3x3 damper;
};

SHARED_STRUCT(element, Element) {
    float is_torn, rest, stiffness;
    float squared_frequency; // the highest at any of its knots
    uint kind, count;
    uint4 knots;
    float4 weights;
};

SHARED_STRUCT(net_row, Net) {
    float spacing;       // 0 once the net is removed
    float contact_share; // of a particle's contact, that one knot bears
    float damping, friction, tear_strain;
    float loss_coefficient; // the drop in pressure of air that crosses it, over rho u^2 / 2
};

// The results of a coupling interval are these maxima, and then a load for each collider.
SHARED_STRUCT(net_extrema, NetExtrema) {
    maximum_float top_speed;
    maximum_float deepest; // of a particle within a knot's reach, as a share of that reach
};
SHARED_STRUCT(net_load, NetLoad) {
    wide_int sums[6]; // the impulse, and its moment about the anchor, over all nets' mass
    uint id;
};
