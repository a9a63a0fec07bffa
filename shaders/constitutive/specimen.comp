// Takes a specimen one step on, from one row of its history to the next.
#include "constitutive/stress_control.glsl"

layout(local_size_x = 1) in;

layout(std430) restrict buffer specimen_rows {
    SpecimenRow rows[];
};

uniform uint row; // the row to write; row 0 starts from the model's default state
uniform mat3 given_strain;
uniform float target[6];
uniform float temperature;

Point point_in(uint at) {
    Point p = blank_point();
    p.H = rows[at].H;
    int k = 0;
#define LOAD_STATE(name) p.name = rows[at].states[k++];
    EACH_STATE(LOAD_STATE)
    return p;
}

void store_row(Strained s, bool has_met) {
    mat3 A = s.strain;
    rows[row].H = s.point.H;
    rows[row].strain =
        float[](A[0].x, A[1].y, A[2].z, A[1].x + A[0].y, A[2].y + A[1].z, A[2].x + A[0].z);
    rows[row].stress = s.stress;
    rows[row].has_met = has_met;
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
