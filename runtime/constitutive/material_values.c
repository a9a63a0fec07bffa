#include "constitutive/material_values.h"

#include <string.h>

#define AT(name) #name, PARAM_NUMBER, offsetof(material_values, name)

static const param core_params[CORE_PARAMS] = {
    {AT(density), 1000, POSITIVE, "kg/m^3", "mass per volume at rest", PARAM_LIVE | PARAM_VARIES},
    {"color", PARAM_COLOR, offsetof(material_values, color), 0.7, RANGE(0, 1), "",
     "its colour in pictures", PARAM_LIVE | PARAM_VARIES},
    {AT(opacity), 0, RANGE(0, 1), "",
     "how milky a liquid's surface is drawn; by default, 0.06 for a fluid and 1 for a paste",
     UNSET},
    {AT(max_speed), 0, POSITIVE, "m/s", "a cap on its particles' speed", UNSET | PARAM_VARIES},
    {AT(grain_size), 0, POSITIVE, "m",
     "the size of the grains that air drags; by default, a particle's", UNSET},
    {AT(temperature), ROOM_KELVIN, POSITIVE, "K", "the temperature of new particles", PARAM_LIVE},
};

int list_shared_params(system_list systems, param *all) {
    memcpy(all, core_params, sizeof core_params);
    return CORE_PARAMS + (int)extensions_list_params(systems, OF_MATERIAL_VALUES,
                                                     offsetof(material_values, of_systems),
                                                     all + CORE_PARAMS);
}

static bool is_given(param_table table, const void *values, const char *name) {
    return name && is_set(*param_value(values, param_named(table, name)));
}

mpmrt_status check_needs(param_table table, const void *values, const param_need *needs,
                         errors *errors) {
    for (const param_need *need = needs; need->name; need++) {
        if (is_given(table, values, need->name) && !is_given(table, values, need->needed) &&
            !is_given(table, values, need->other)) {
            return REFUSE(errors, "%s does nothing without %s%s%s", need->name, need->needed,
                          need->other ? " or " : "", need->other ? need->other : "");
        }
    }
    return MPMRT_OK;
}
