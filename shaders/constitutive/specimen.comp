// Takes a specimen one step on, from one row of its history to the next.
#include "constitutive/stress_control.glsl"

layout(local_size_x = 1) in;

// As in scene/materials/specimen.c.
struct Row {
    float H[9];
    float strain[6]; // of this step; a shear is the sum of its two entries
    float stress[6];
    float has_missed;
    float states[24];
};

layout(std430) restrict buffer specimen_rows {
    Row rows[];
};

uniform uint row; // at 0, the specimen is made
uniform mat3 given_strain;
uniform float target[6];
uniform float temperature;

Point point_in(uint at) {
    Point p = blank_point();
    float H[9] = rows[at].H;
    p.H = mat3(H[0], H[1], H[2], H[3], H[4], H[5], H[6], H[7], H[8]);
    int k = 0;
#define LOAD_STATE(name) p.name = rows[at].states[k++];
    EACH_STATE(LOAD_STATE)
    return p;
}

void store_row(Strained s, bool has_met) {
    mat3 H = s.point.H, A = s.strain;
    rows[row].H = float[](H[0].x, H[0].y, H[0].z, H[1].x, H[1].y, H[1].z, H[2].x, H[2].y, H[2].z);
    rows[row].strain =
        float[](A[0].x, A[1].y, A[2].z, A[1].x + A[0].y, A[2].y + A[1].z, A[2].x + A[0].z);
    rows[row].stress = s.stress;
    rows[row].has_missed = has_met ? 0.0 : 1.0;
    int k = 0;
#define STORE_STATE(name) rows[row].states[k++] = s.point.name;
    EACH_STATE(STORE_STATE)
}

void main() {
    Record fresh = empty_record();
    reset_state(fresh, 0u);
    Control control = Control(0u, point_of(fresh), given_strain, target, false);
    if (row > 0u) {
        control.start = point_in(row - 1u);
    }
    control.start.temperature = temperature;
    Strained found;
    bool has_met = meet_stress(control, found);
    store_row(found, has_met);
}
