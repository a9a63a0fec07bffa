#include "compute/user_kernel.h"

#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "compute/arguments.h"
#include "gpu/code.h"

static const char COUNT[] = "mpm_count"; /* the uniform that holds the number of elements */

struct user_kernel {
    code code;
    kernel *kernel;
    /* For each uniform, its initialiser in the GLSL, which a dispatch uses if it gives no value. */
    struct {
        bool exists;
        double values[UNIFORM_MAX_VALUES];
    } * defaults;
};

/* ---- Creating -------------------------------------------------------------------------------- */

static mpmrt_status write_define(errors *errors, const char *name, mpmrt_value value, text *glsl) {
    const param expected = {name, PARAM_VALUE, .meaning = "a number, boolean or string",
                            .kinds = KIND(NUMBER) | KIND(BOOLEAN) | KIND(TEXT)};
    mpmrt_value checked;
    int dimension = 0;
    TRY(check_name(errors, "define", name));
    TRY(param_store(&expected, errors, value, &dimension, &checked));
    if (value.kind == MPMRT_KIND_TEXT) {
        text_add(glsl, "#define %s %s\n", name, value.text);
    } else if (value.kind == MPMRT_KIND_NUMBER) {
        text_add(glsl, "#define %s %.17e\n", name, value.number);
    } else {
        text_add(glsl, "#define %s %lld\n", name,
                 value.kind == MPMRT_KIND_BOOLEAN ? value.boolean : (long long)value.integer);
    }
    return MPMRT_OK;
}

static mpmrt_status compile(user_kernel *made, gpu *gpu, const mpmrt_entry *settings, text *glsl) {
    for (; settings && settings->key; settings++) {
        const char *name = key_within(settings->key, "defines");
        TRY(name ? write_define(gpu->errors, name, settings->value, glsl) : MPMRT_OK);
    }
    TRY(code_require(&made->code, gpu->errors, "main", "void main()"));
    if (!code_has_word(&made->code, "local_size_x")) {
        text_add(glsl, "layout(local_size_x = 256) in;\n");
    }
    TRY(text_check(glsl, gpu->errors));
    const embedded_file files[] = {code_file(&made->code, "user/code"), {0}};
    return kernel_create(gpu, (shader){"numerics/user.comp", text_string(glsl), {files}},
                         &made->kernel);
}

static mpmrt_status read_uniforms(user_kernel *made, errors *errors) {
    kernel *kernel = made->kernel;
    made->defaults = calloc((size_t)kernel->uniform_count + 1, sizeof *made->defaults);
    if (!made->defaults) {
        return OUT_OF_MEMORY(errors);
    }
    for (int i = 0; i < kernel->uniform_count; i++) {
        kernel_uniform *uniform = &kernel->uniforms[i];
        const uniform_type *type = uniform_type_of(uniform->type);
        if (!type || uniform->location < 0 || type->width * uniform->count > UNIFORM_MAX_VALUES) {
            return REFUSE(errors,
                          "the uniform %s cannot be set: a kernel takes storage blocks, and "
                          "uniforms outside blocks of up to %d numbers",
                          uniform->name, UNIFORM_MAX_VALUES);
        }
        int length = code_array_length(&made->code, uniform->name);
        uniform->declared_count = length >= uniform->count ? length : uniform->declared_count;
        made->defaults[i].exists = code_initialises(&made->code, uniform->name);
        if (made->defaults[i].exists) {
            uniform_download(kernel->gpu, uniform, made->defaults[i].values);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status build(user_kernel *made, gpu *gpu, const mpmrt_entry *settings) {
    static const param params[] = {CODE_PARAMS("source", 0, PARAM_REQUIRED),
                                   {"defines", PARAM_GROUP, .meaning = "a table of name = value"}};
    code_settings given;
    TRY(params_create(PARAM_TABLE("kernel", params), gpu->errors, settings, 0, &given));
    TRY(code_create(gpu->errors, given, &made->code));
    text glsl = {0};
    mpmrt_status status = compile(made, gpu, settings, &glsl);
    text_free(&glsl);
    return status ? status : read_uniforms(made, gpu->errors);
}

static void user_kernel_free(void *object) {
    user_kernel *freed = object;
    if (freed->kernel) {
        kernel_free(freed->kernel);
    }
    code_free(&freed->code);
    free(freed->defaults);
    free(freed);
}

mpmrt_status user_kernel_create(gpu *gpu, const mpmrt_entry *settings, user_kernel **created) {
    user_kernel *made = calloc(1, sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(gpu->errors);
    }
    mpmrt_status status = build(made, gpu, settings);
    if (status) {
        user_kernel_free(made);
        return status;
    }
    *created = made;
    return MPMRT_OK;
}

static mpmrt_status user_kernel_report(void *object, const char *key, report *report) {
    (void)key;
    report_add(report, "group_size", MPMRT_INTEGER(((user_kernel *)object)->kernel->group_size));
    return MPMRT_OK;
}

const object_class user_kernel_class = {"kernel", user_kernel_report, NULL, user_kernel_free};

/* ---- Running --------------------------------------------------------------------------------- */

/* Whether the driver reports this name. Offers the other names to `spelling`, if given. */
static bool is_active(const kernel *kernel, const char *name, spelling *spelling) {
    for (int i = 0; i < kernel->block_count + kernel->uniform_count; i++) {
        const char *known = i < kernel->block_count
                                ? kernel->blocks[i].name
                                : kernel->uniforms[i - kernel->block_count].name;
        if (strcmp(known, COUNT) == 0) {
            continue;
        }
        if (strcmp(known, name) == 0) {
            return true;
        }
        if (spelling) {
            spelling_offer(spelling, known);
        }
    }
    return false;
}

/* A compiler drops unused blocks and uniforms, so a name need only be declared. */
static mpmrt_status check_known(const user_kernel *user, const char *name) {
    if (is_active(user->kernel, name, NULL) ||
        code_declaration(&user->code, "uniform", name).length > 0 ||
        code_declaration(&user->code, "buffer", name).length > 0) {
        return MPMRT_OK;
    }
    spelling spelling = spelling_begin(name);
    is_active(user->kernel, name, &spelling);
    spelling_explain(&spelling, user->kernel->gpu->errors, "block or uniform");
    return MPMRT_ERROR_ARGUMENT;
}

static mpmrt_status set_uniforms(const user_kernel *user, const mpmrt_entry *arguments) {
    kernel *kernel = user->kernel;
    for (int i = 0; i < kernel->uniform_count; i++) {
        kernel_uniform *uniform = &kernel->uniforms[i];
        mpmrt_value value = entries_find(arguments, uniform->name);
        if (value.kind) {
            TRY(argument_set(kernel, uniform, value));
        } else if (user->defaults[i].exists) {
            uniform_upload(kernel->gpu, uniform, user->defaults[i].values);
        } else if (strcmp(uniform->name, COUNT) != 0) {
            return REFUSE(kernel->gpu->errors, "the uniform %s is missing", uniform->name);
        }
    }
    return MPMRT_OK;
}

mpmrt_status user_kernel_dispatch(user_kernel *user, const registry *registry, int64_t count,
                                  const mpmrt_entry *arguments) {
    kernel *kernel = user->kernel;
    errors *errors = kernel->gpu->errors;
    if (count < 0 || count > INT32_MAX) {
        return REFUSE(errors, "the number of elements must be from 0 to %d, but is %lld", INT32_MAX,
                      (long long)count);
    }
    for (const mpmrt_entry *entry = arguments; entry && entry->key; entry++) {
        TRY(check_known(user, entry->key));
    }
    for (const kernel_block *block = kernel->blocks; block < kernel->blocks + kernel->block_count;
         block++) {
        mpmrt_value value = entries_find(arguments, block->name);
        TRY(value.kind ? argument_bind(kernel, block, registry, value)
                       : REFUSE(errors, "the buffer for the block %s is missing", block->name));
    }
    TRY(set_uniforms(user, arguments));
    kernel_set(kernel, COUNT, (double)count);
    kernel_run(kernel, (size_t)count);
    return MPMRT_OK;
}
