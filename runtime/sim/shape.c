#include "sim/shape.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/params.h"
#include "base/spelling.h"

typedef struct shape_kind {
    const char *name;
    const param *params;
    size_t param_count;
    mpmrt_status (*finish)(shape *shape, errors *errors); /* checks it, and sets its bounds */
    double (*distance)(const shape *shape, vector point);
} shape_kind;

#define POINT(name, member, meaning)                                                               \
    { name, PARAM_VECTOR, offsetof(shape, member), 0, ANY, "m", meaning, PARAM_REQUIRED }
#define RADIUS                                                                                     \
    { "radius", PARAM_NUMBER, offsetof(shape, radius), 0, POSITIVE, "m", "radius", PARAM_REQUIRED }

static const param box_params[] = {POINT("min", bounds.min, "the low corner"),
                                   POINT("max", bounds.max, "the high corner")};

static mpmrt_status finish_box(shape *box, errors *errors) {
    return bounds_check(box->bounds, errors, "the box");
}

static double distance_to_box(const shape *box, vector point) {
    vector beyond = {.size = point.size};
    for (int axis = 0; axis < point.size; axis++) {
        beyond.at[axis] = fmax(box->bounds.min.at[axis] - point.at[axis],
                               point.at[axis] - box->bounds.max.at[axis]);
    }
    return vector_largest(beyond);
}

static const param sphere_params[] = {POINT("center", from, "the centre"), RADIUS};

static mpmrt_status finish_sphere(shape *sphere, errors *errors) {
    (void)errors;
    sphere->bounds = (bounds){sphere->from, sphere->from};
    for (int axis = 0; axis < sphere->from.size; axis++) {
        sphere->bounds.min.at[axis] -= sphere->radius;
        sphere->bounds.max.at[axis] += sphere->radius;
    }
    return MPMRT_OK;
}

static double distance_to_sphere(const shape *sphere, vector point) {
    return vector_length(vector_subtract(point, sphere->from)) - sphere->radius;
}

static const param cylinder_params[] = {POINT("from", from, "the centre of one end"),
                                        POINT("to", to, "the centre of the other"), RADIUS};

static mpmrt_status finish_cylinder(shape *cylinder, errors *errors) {
    vector along = vector_subtract(cylinder->to, cylinder->from);
    double length = vector_length(along);
    if (length == 0) {
        return REFUSE(errors, "the cylinder has no length: from and to are the same point");
    }
    cylinder->bounds = (bounds){cylinder->from, cylinder->from};
    for (int axis = 0; axis < along.size; axis++) {
        double cosine = along.at[axis] / length;
        double rim = cylinder->radius * sqrt(fmax(1 - cosine * cosine, 0));
        cylinder->bounds.min.at[axis] += fmin(along.at[axis], 0) - rim;
        cylinder->bounds.max.at[axis] += fmax(along.at[axis], 0) + rim;
    }
    return MPMRT_OK;
}

static double distance_to_cylinder(const shape *cylinder, vector point) {
    vector along = vector_subtract(cylinder->to, cylinder->from);
    vector offset = vector_subtract(point, cylinder->from);
    double length = vector_length(along);
    double height = vector_dot(offset, along) / length;
    double across = vector_length(vector_add_scaled(offset, -height / length, along));
    return fmax(across - cylinder->radius, fmax(-height, height - length));
}

static const shape_kind kinds[] = {
    {"box", box_params, COUNT_OF(box_params), finish_box, distance_to_box},
    {"sphere", sphere_params, COUNT_OF(sphere_params), finish_sphere, distance_to_sphere},
    {"cylinder", cylinder_params, COUNT_OF(cylinder_params), finish_cylinder, distance_to_cylinder},
};

static param_table table_of(const shape_kind *kind) {
    return (param_table){kind->name, kind->params, kind->param_count};
}

mpmrt_status shape_create(errors *errors, const char *kind, const mpmrt_entry *settings,
                          shape **created) {
    int index = FIND_NAMED(errors, "shape", kind, kinds);
    if (index < 0) {
        return MPMRT_ERROR_ARGUMENT;
    }
    shape made = {.kind = &kinds[index]};
    TRY(params_create(table_of(made.kind), errors, settings, 0, &made));
    TRY(made.kind->finish(&made, errors));
    *created = malloc(sizeof made);
    if (!*created) {
        return OUT_OF_MEMORY(errors);
    }
    **created = made;
    return MPMRT_OK;
}

mpmrt_status shape_find(const registry *registry, mpmrt_handle handle, int dimension,
                        const shape **found) {
    TRY(registry_find(registry, handle, &shape_class, NULL, (void **)found));
    if ((*found)->bounds.min.size != dimension) {
        return REFUSE(registry->errors, "the shape is %dD, and the simulation is %dD",
                      (*found)->bounds.min.size, dimension);
    }
    return MPMRT_OK;
}

double shape_distance(const shape *shape, vector point) {
    return shape->kind->distance(shape, point);
}

void shape_write_glsl(const shape *shape, const char *name, text *glsl) {
    text_add(glsl, "uniform vec4 %s_numbers[2];\n", name);
    text_add(glsl, "float %s(vecd x) { return distance_to_%s(x, %s_numbers[0], %s_numbers[1]); }\n",
             name, shape->kind->name, name, name);
}

void shape_bind(const shape *shape, const char *name, kernel *kernel) {
    bool is_box = shape->kind->params == box_params;
    vector from = is_box ? shape->bounds.min : shape->from;
    vector to = is_box ? shape->bounds.max : shape->to;
    const double numbers[8] = {from.at[0], from.at[1], from.at[2], shape->radius,
                               to.at[0],   to.at[1],   to.at[2]};
    char uniform[KERNEL_NAME_SIZE];
    snprintf(uniform, sizeof uniform, "%s_numbers", name);
    kernel_set_all(kernel, uniform, numbers);
}

static mpmrt_status shape_report(void *object, const char *key, report *report) {
    (void)key;
    const shape *shape = object;
    params_report(table_of(shape->kind), shape, report);
    report_vector(report, "bounds.min", shape->bounds.min);
    report_vector(report, "bounds.max", shape->bounds.max);
    return MPMRT_OK;
}

const object_class shape_class = {"shape", shape_report, NULL, free};
