#include "shapes/sdf.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "gpu/map.h"
#include "gpu/rename.h"
#include "gpu/resolution.h"

typedef struct request {
    bounds box;
    code_settings glsl;
} request;

static void sdf_free(void *data) {
    code_free(&((sdf *)data)->code);
    free(data);
}

static double sdf_support(const shape *leaf, vector direction) {
    const bounds *box = &sdf_of(leaf)->box;
    double farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        farthest += direction.at[axis] * (direction.at[axis] > 0 ? box->max : box->min).at[axis];
    }
    return farthest;
}

static mpmrt_status check_resolution(errors *errors, const sdf *sdf) {
    double size = vector_length(bounds_size(sdf->box));
    double spacing = 0;
    int axis = unresolved_axis(axes_of_first_argument(&sdf->code, "distance_to"), sdf->box.min,
                               sdf->box.max, size / 2048, &spacing);
    if (axis < 0) {
        return MPMRT_OK;
    }
    return REFUSE(errors,
                  "the sdf's box lies where GLSL's floats are %g m apart along %c; write it about "
                  "the origin, and move it with :translate",
                  spacing, "xyz"[axis]);
}

static mpmrt_status compile(gpu *gpu, code_settings glsl, sdf *sdf) {
    static const char *const fixed = "a shape never changes, so its GLSL has only constants";
    errors *errors = gpu->errors;
    TRY(code_create(errors, glsl, &sdf->code));
    TRY(code_require(&sdf->code, errors, "distance_to", "float distance_to(vecd x)"));
    TRY(code_forbid(&sdf->code, errors, "uniform", fixed));
    TRY(code_forbid(&sdf->code, errors, "buffer", fixed));
    TRY(check_resolution(errors, sdf));
    uint64_t hash = 0;
    for (const char *c = sdf->code.text; *c; c++) {
        hash = random_mix(hash, (uint64_t)*c);
    }
    snprintf(sdf->tag, sizeof sdf->tag, NAME_TAG "s%llx", (unsigned long long)hash);
    TRY(code_rename(&sdf->code, errors, sdf->tag, (param_table){0}));
    char defines[128];
    snprintf(defines, sizeof defines, "#define DIM %d\n#define USERS_DISTANCE distance_to_%s",
             sdf->box.min.size, sdf->tag);
    const embedded_file files[] = {code_file(&sdf->code, "user/sdf"), {0}};
    return kernel_get(gpu, (shader){"shapes/sdf.comp", defines, {files}}, &sdf->query);
}

mpmrt_status sdf_create(shape_args args, shape **created) {
    static const param params[] = {CORNER_PARAMS(request, box),
                                   CODE_PARAMS("glsl", offsetof(request, glsl), PARAM_REQUIRED)};
    errors *errors = args.errors;
    request given;
    TRY(params_create(PARAM_TABLE("sdf", params), errors, args.entries, 0, &given));
    TRY(bounds_check(given.box, errors, "the sdf's box"));
    /* Only the sign is trusted, since many formulas are not true distances. */
    SCOPED(shape_drop_data) shape draft = {SHAPE_SDF, .trust = 0, .support = sdf_support};
    draft.frame = frame_at((vector){.size = given.box.min.size});
    TRY(shape_add_data(&draft, sizeof(sdf), sdf_free, errors));
    ((sdf *)draft.data)->box = given.box;
    TRY(compile(args.gpu, given.glsl, (sdf *)draft.data));
    return shape_finish(&draft, errors, created);
}

mpmrt_status sdf_query(const sdf *sdf, quad *points, size_t count) {
    errors *errors = sdf->query->gpu->errors;
    kernel_set_all(sdf->query, "box_min", sdf->box.min.at);
    kernel_set_all(sdf->query, "box_max", sdf->box.max.at);
    TRY(map_items(sdf->query, points, sizeof *points, count));
    for (size_t i = 0; i < count; i++) {
        const float *at = points[i].numbers;
        if (!isfinite(at[3])) {
            errors_set(errors, "distance_to is not finite at (%g, %g", at[0], at[1]);
            errors_append(errors, sdf->box.min.size == 3 ? ", %g)" : ")", at[2]);
            return code_blame(&sdf->code, 1, errors, MPMRT_ERROR_ARGUMENT);
        }
        points[i].numbers[0] = at[3];
    }
    return MPMRT_OK;
}
