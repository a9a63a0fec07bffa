#include "particles/motion.h"

motion motion_none(int dimension) {
    return (motion){
        .momentum.size = dimension, .moment.size = dimension, .angular_momentum.size = 3};
}

void motion_add(motion *sum, double mass, vector position, vector velocity) {
    sum->count++;
    sum->mass += mass;
    sum->kinetic_energy += 0.5 * mass * vector_dot(velocity, velocity);
    sum->momentum = vector_add_scaled(sum->momentum, mass, velocity);
    sum->moment = vector_add_scaled(sum->moment, mass, position);
    sum->angular_momentum =
        vector_add_scaled(sum->angular_momentum, mass, vector_cross(position, velocity));
}

void motion_report(const motion *sum, report *report) {
    report_add(report, "count", MPMRT_INTEGER(sum->count));
    report_add(report, "mass", MPMRT_NUMBER(sum->mass));
    report_vector(report, "momentum", sum->momentum);
    if (sum->count > 0) {
        report_vector(report, "center_of_mass", vector_scale(sum->moment, 1 / sum->mass));
    }
    if (sum->momentum.size == 3) {
        report_vector(report, "angular_momentum", sum->angular_momentum);
    } else {
        report_add(report, "angular_momentum", MPMRT_NUMBER(sum->angular_momentum.at[2]));
    }
    report_add(report, "kinetic_energy", MPMRT_NUMBER(sum->kinetic_energy));
}
