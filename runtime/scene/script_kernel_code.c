#include "scene/script_kernel_code.h"

#include <stdio.h>
#include <string.h>

#include "scene/update_shared.h"

const costly_field costly_fields[COSTLY_FIELDS] = {
    {"pressure", "pressure_rows", FIELD_PRESSURE},
    {"acceleration", "acceleration_rows", FIELD_ACCELERATION},
    {"displacement", "displacement_rows", FIELD_DISPLACEMENT}};

int count_blocks(const code *code) {
    int count = 0;
    EACH_USE(use, code, "buffer") {
        count++;
    }
    return count;
}

bool has_global_variable(const script_kernel *script) {
    int depth = 0;
    bool is_fixed = false;
    for (token at = token_at(script->glsl.code.text); at.length > 0; at = token_after(at)) {
        char c = *at.start;
        while (c == '#' && at.start[at.length] &&
               (at.start[at.length] != '\n' || at.start[at.length - 1] == '\\')) {
            at.length++;
        }
        if (c == '=' && depth == 0 && !is_fixed) {
            return true;
        }
        depth += (c == '(' || c == '{') - (c == ')' || c == '}');
        is_fixed = (is_fixed && c != ';') ||
                   (depth == 0 && (token_is(at, "const") || token_is(at, "uniform")));
    }
    return false;
}

/* Whether any of the code's blocks is not readonly. */
static bool may_write_buffers(const script_kernel *script) {
    bool is_block = false;
    bool is_readonly = false;
    for (token at = token_at(script->glsl.code.text); at.length > 0; at = token_after(at)) {
        if (is_block && !is_readonly && token_is(at, "{")) {
            return true;
        }
        bool ends = strchr(";{}", *at.start);
        is_block = !ends && (is_block || token_is(at, "buffer"));
        is_readonly = !ends && (is_readonly || token_is(at, "readonly"));
    }
    return false;
}

/* A buffer's writes must not be repeated when a run of substeps is replayed. The other reasons call
 * for work by the host: a further pass, or new columns and scales. */
bool needs_own_pass(const script_kernel *script) {
    bool needs = may_write_buffers(script) || has_global_variable(script);
    for (size_t i = 0; script->scope == OVER_PARTICLES && i < COSTLY_FIELDS; i++) {
        needs |= mentions(script, costly_fields[i].name);
    }
    return needs || (script->scope == OVER_PARTICLES &&
                     (assigns(script, "mass") || assigns(script, "material") ||
                      assigns(script, "temperature")));
}

bool uses_channel(const script_kernel *script, const char *name) {
    token before = {""};
    for (token at = token_at(script->glsl.code.text); at.length > 0; at = token_after(at)) {
        if (token_is(at, ".") && token_is(token_after(at), name) &&
            (script->scope == OVER_NODES || token_is(before, "grid"))) {
            return true;
        }
        before = at;
    }
    return false;
}

mpmrt_status tag_blocks(script_kernel *made) {
    const char *from = made->glsl.code.text;
    EACH_USE(use, &made->glsl.code, "buffer") {
        token name = token_after(use);
        if (token_is(token_after(name), "{")) {
            text_add(&made->tagged, "%.*s_%s", (int)(name.start + name.length - from), from,
                     made->glsl.tag);
            from = name.start + name.length;
        }
    }
    text_add(&made->tagged, "%s", from);
    return text_check(&made->tagged, made->world->errors);
}

static const char *const faults[KERNEL_FAULTS] = {
    [FAULT_NOT_FINITE] = "a value that is NaN or infinite, or out of range for a field of uint",
    [FAULT_OUTSIDE] = "a position outside the domain",
    [FAULT_NOT_POSITIVE] = "a mass, volume_ratio or temperature that is not above 0",
    [FAULT_NO_MATERIAL] = "a material that the simulation does not have",
    [FAULT_READ_ONLY] =
        ("another id, body, density, pressure, stress, acceleration, displacement, "
         "plastic_strain, damage, grid or varied parameter, which can only be read"),
    [FAULT_UNFORESEEN] =
        "another mass, material or temperature, other than by an assignment such as p.mass =",
    [FAULT_NOT_VELOCITY] = "another position or mass, which can only be read",
};

mpmrt_status script_kernel_blame(const script_kernel *script, const uint32_t *culprits) {
    const code *code = &script->glsl.code;
    for (size_t fault = 0; fault < COUNT_OF(faults); fault++) {
        if (culprits[fault]) {
            char who[32] = "a node";
            if (script->scope != OVER_NODES) {
                snprintf(who, sizeof who, "particle %u", ~culprits[fault]);
            }
            return REFUSE(script->world->errors, "at t = %.9g s, the %s at %s:%d gives %s %s",
                          script->world->time, script->glsl.owner, code->origin, code->line, who,
                          faults[fault]);
        }
    }
    return MPMRT_OK;
}
