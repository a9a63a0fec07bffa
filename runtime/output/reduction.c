#include "output/reduction.h"

#include <string.h>

#include "base/array.h"
#include "base/scratch.h"
#include "base/spelling.h"
#include "gpu/resolution.h"
#include "output/field_list.h"
#include "output/filter.h"
#include "output/fold.h"
#include "world/user_glsl.h"

enum { MOST_COMPONENTS = 9 };

typedef struct request {
    filter filter;
    mpmrt_value field;
    code_settings glsl;
    vector relative_to;
} request;

/* Those of a field come first. */
enum { FIELD_PARAMS = 4 };
static const param params[] = {
    FILTER_PARAMS(offsetof(request, filter)),
    {"field", PARAM_VALUE, offsetof(request, field), 0, ANY, "", "the name of a field",
     .kinds = KIND(TEXT)},
    USER_GLSL_PARAMS(offsetof(request, relative_to)),
    CODE_PARAMS("glsl", offsetof(request, glsl), 0),
};

/* What is measured of each particle. */
typedef struct quantity {
    field_list fields;
    user_glsl glsl; /* without code, the quantity is the only field */
    int width;
    text function; /* generated/reduction.glsl */
} quantity;

static void quantity_free(quantity *quantity) {
    field_list_free(&quantity->fields);
    user_glsl_free(&quantity->glsl);
    text_free(&quantity->function);
}

static mpmrt_status read_field(quantity *quantity, const char *name) {
    field_name field = FIELD_ID;
    TRY(field_find(quantity->fields.world, name, &field));
    TRY(field_list_add(&quantity->fields, field));
    quantity->width = quantity->fields.width;
    text_add(&quantity->function, "void measure_fields(Fields f) { put_value(1, ");
    field_list_write_value(&quantity->fields, 0, &quantity->function);
    text_add(&quantity->function, "); }\n");
    return MPMRT_OK;
}

typedef struct value_type {
    const char *name;
    int width;             /* its number of components */
    const char *converter; /* the GLSL function that makes it fit for put_value, if any */
} value_type;

/* What the function `value` returns. The width is 0 for a type that cannot be measured. */
static value_type returned_type(const user_glsl *glsl) {
    int dimension = glsl->dimension;
    const value_type types[] = {{"float", 1, ""},        {"double", 1, "unpackDouble2x32"},
                                {"int", 1, ""},          {"uint", 1, ""},
                                {"bool", 1, "float"},    {"vec2", 2, ""},
                                {"vec3", 3, ""},         {"vec4", 4, ""},
                                {"mat2", 4, ""},         {"mat3", 9, ""},
                                {"vecd", dimension, ""}, {"matd", dimension * dimension, ""}};
    for (token at = token_at(glsl->code.text); at.length > 0; at = token_after(at)) {
        token name = token_after(at);
        bool is_value = token_is(name, "value_" NAME_TAG "m") && token_is(token_after(name), "(");
        for (size_t i = 0; is_value && i < COUNT_OF(types); i++) {
            if (token_is(at, types[i].name)) {
                return types[i];
            }
        }
    }
    return (value_type){0};
}

/* The script's Particle has only the fields that its code names, so it pays for no others. */
static mpmrt_status write_function(quantity *quantity) {
    field_list *list = &quantity->fields;
    const world *world = list->world;
    text *glsl = &quantity->function;
    text_add(glsl, "struct Particle {\n");
    for (int field = 0; field < field_count(world); field++) {
        const char *name = field_public_name(world, field);
        bool is_hidden = name && field >= FIELD_COLUMN && field_is_built_in(name);
        if (field == FIELD_ID ||
            (name && !is_hidden && code_has_word(&quantity->glsl.code, name))) {
            TRY(field_list_add(list, (field_name)field));
            text_add(glsl, "    %s %s;\n", field_glsl_type(world, (field_name)field), name);
        }
    }
    text_add(glsl, "};\n");
    user_glsl_write_glsl(&quantity->glsl, glsl);
    text_add(glsl, "void measure_fields(Fields f) {\n    put_value(1, %s(value_%s(Particle(f.id",
             returned_type(&quantity->glsl).converter, quantity->glsl.tag);
    for (int i = 1; i < list->count; i++) {
        if (list->fields[i] == FIELD_POSITION) {
            text_add(glsl, ", rounded_coordinates(f.position, exact_corner)");
        } else if (list->fields[i] == FIELD_HEAT) {
            text_add(glsl, ", pair_of64(f.heat).high");
        } else {
            text_add(glsl, ", ");
            field_list_write_value(list, i, glsl);
        }
    }
    text_add(glsl, "))));\n}\n");
    return MPMRT_OK;
}

static mpmrt_status read_function(quantity *quantity, param_table own, const request *request,
                                  const mpmrt_entry *settings) {
    const world *world = quantity->fields.world;
    errors *errors = world->errors;
    user_glsl *glsl = &quantity->glsl;
    *glsl = (user_glsl){.dimension = world->settings.dimension,
                        .tag = NAME_TAG "m",
                        .relative_to = request->relative_to};
    TRY(user_glsl_read(glsl, errors, request->glsl, own, settings));
    TRY(user_glsl_require(glsl, errors, "value", "float value(Particle p)"));
    TRY(user_glsl_check_resolution(glsl, errors, axes_of_member(&glsl->code, "position"),
                                   &world->settings));
    quantity->width = returned_type(glsl).width;
    if (quantity->width == 0) {
        errors_set(errors, "value must return a number, a bool, or a vector or matrix of floats");
        return code_blame(&glsl->code, 1, errors, MPMRT_ERROR_ARGUMENT);
    }
    return write_function(quantity);
}

static mpmrt_status find_kernel(const quantity *quantity, kernel **found) {
    world *world = quantity->fields.world;
    const user_glsl *glsl = &quantity->glsl;
    SCOPED(text_free) text defines = {0};
    field_list_write_defines(&quantity->fields, 1 + quantity->width, &defines);
    TRY(text_check(&defines, world->errors));
    TRY(text_check(&quantity->function, world->errors));
    const embedded_file files[] = {{"generated/reduction_defines.glsl", defines.chars},
                                   {"generated/reduction.glsl", quantity->function.chars},
                                   glsl->code.text ? code_file(&glsl->code, glsl->path)
                                                   : (embedded_file){0},
                                   {0}};
    TRY(world_kernel_with(world, "output/reduction.comp", files, found));
    field_list_bind(&quantity->fields, *found);
    if (!glsl->code.text) {
        return MPMRT_OK;
    }
    user_glsl_bind(glsl, *found);
    kernel_offer_binary64(*found, "exact_corner", user_glsl_corner(glsl, &world->settings));
    kernel_set_all(*found, "domain_corner", user_glsl_corner(glsl, &world->settings).at);
    TRY(code_forbid(&glsl->code, world->errors, "buffer", "a measurement takes no buffers"));
    return user_glsl_check_uniforms(glsl, *found);
}

mpmrt_status reduction_measure(world *world, const char *operation, const mpmrt_entry *settings,
                               mpmrt_array *row) {
    static const char *const names[] = {
        [REDUCE_SUM] = "sum", [REDUCE_MIN] = "min", [REDUCE_MAX] = "max"};
    errors *errors = world->errors;
    int which = FIND_NAMED(errors, "operation", operation ? operation : "", names);
    if (which < 0) {
        return MPMRT_ERROR_ARGUMENT;
    }
    param_table own = PARAM_TABLE(names[which], params);
    request request;
    TRY(params_pick(own, errors, settings, world->settings.dimension, &request));
    if (!request.field.kind == !request.glsl.text.kind) {
        return REFUSE(errors, "%s takes either a field or glsl", names[which]);
    }
    SCOPED(quantity_free) quantity quantity = {{world}};
    if (request.field.kind) {
        own.count = FIELD_PARAMS;
        TRY(params_create(own, errors, settings, 0, &request));
        TRY(read_field(&quantity, request.field.text));
    } else {
        TRY(read_function(&quantity, own, &request, settings));
    }
    kernel *kernel = NULL;
    double results[1 + MOST_COMPONENTS];
    TRY(field_list_prepare(&quantity.fields));
    TRY(filter_choose(world, &request.filter));
    TRY(find_kernel(&quantity, &kernel));
    TRY(fold_chosen(world, kernel, (reduction)which, 1 + quantity.width, results));
    *row = (mpmrt_array){MPMRT_DOUBLE, quantity.width, which == REDUCE_SUM || results[0] > 0};
    TRY(array_allocate(row, errors));
    memcpy(row->data, results + 1, row->count * array_row_size(row));
    return MPMRT_OK;
}
