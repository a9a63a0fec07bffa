// What the passes of a substep hand on about each particle, in the order of the sorted points.
// Lengths are in cells, velocities in m/s, and a mass or volume is over the volume of a cell.
#include "numerics/bins.glsl"
#include "numerics/dispatch.glsl"

layout(std430) restrict buffer work_lanes {
    vec4 work[];
};

// solvers/common/prepare.comp fills the first three, the faces, and a point's w with its volume,
// which is negative for a particle that has had no substep.
const int MOTION = 0; // the velocity with the forces' impulses, and the mass
const int TRAITS = 1; // viscosity, interfacial tension, slack, and the count of faces
const int DRIFT = 2;  // the velocity before; a method leaves the one to move by, and the pressure
const int RESULT = 3; // the new velocity, and J - 1
const int PUSHES = 4; // the speed that each face has given it; w is 1 inside a sink
const int STATE = 5, EXTRA = 6; // a method's own
const int ROWS = 7;             // of the velocity gradient
const int PLANES = ROWS + DIM;  // of each face: its normal, and the gap
const int FACES = 3;
const int CARRIED = PLANES + FACES; // its velocity, and its owner

VIEW(samplerBuffer, work_lanes, vec4)
#define WORK(lane, i) work[uint(lane) * point_count + (i)]
#define GIVEN(lane, i) FETCH(work_lanes, vec4, work, uint(lane) * point_count + (i))

uniform float cells_per_speed; // dt / dx

// In place of a tension.
const float NO_LIQUID = -1.0;

// The owner of a face is a collider, or this plus the number of a wall.
const uint FIRST_WALL = 256u;

int face_count(uint i) {
    return int(GIVEN(TRAITS, i).w);
}

float volume_of(ivec4 point) {
    return abs(intBitsToFloat(point.w));
}

bool is_newcomer(ivec4 point) {
    return point.w < 0;
}

// Of constitutive/guest.glsl. It is the last bit of the volume.
bool is_resident(ivec4 point) {
    return bool(HAS_RESIDENTS) && (point.w & 1) != 0;
}

// Each dispatch over the sorted points begins with this.
#define OWN_POINT(i)                                                                               \
    uint i = thread_index();                                                                       \
    if (i >= point_count) {                                                                        \
        return;                                                                                    \
    }
