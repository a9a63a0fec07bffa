#include "constitutive/shared_params.h"

#define UNSET (PARAM_LIVE | PARAM_OPTIONAL | PARAM_CLEARABLE)
// clang-format off
#define AT(name) #name, PARAM_NUMBER, offsetof(material_values, name)
#define HEAT(name) #name, PARAM_NUMBER, offsetof(material_values, heat.name)
#define TOUGHNESS(name) #name, PARAM_NUMBER, offsetof(material_values, toughness.name)
#define MAGNETIC(name) #name, PARAM_NUMBER, offsetof(material_values, magnetic.name)
#define SHARE {0, 1, true}
// clang-format on

const param shared_params[SHARED_PARAMS] = {
    {AT(density), 1000, POSITIVE, "kg/m^3", "mass per volume at rest", PARAM_LIVE},
    {"color", PARAM_COLOR, offsetof(material_values, color), 0.7, RANGE(0, 1), "",
     "its colour in pictures", PARAM_LIVE},
    {AT(opacity), 0, RANGE(0, 1), "", "how milky a liquid's surface is drawn; by default, 0.06 for a fluid and 1 for a paste",
     UNSET},
    {AT(max_speed), 0, POSITIVE, "m/s", "a cap on its particles' speed", UNSET},
    {AT(grain_size), 0, POSITIVE, "m", "the size of the grains that air drags; by default, a particle's",
     UNSET},

    {HEAT(conductivity), 0, NON_NEGATIVE, "W/(m K)", "thermal conductivity", PARAM_LIVE},
    {HEAT(heat_capacity), 1000, POSITIVE, "J/(kg K)", "specific heat", PARAM_LIVE},
    {HEAT(temperature), ROOM_TEMPERATURE, POSITIVE, "K", "the temperature of new particles", PARAM_LIVE},
    {HEAT(thermal_expansion), 0, RANGE(-0.01, 0.01), "1/K", "the coefficient of linear expansion", UNSET},
    {HEAT(plastic_heating), 0, RANGE(0, 1), "", "the share of plastic work that becomes heat; by default, 0.9",
     UNSET},
    {HEAT(buoyancy), 0, NON_NEGATIVE, "", "the lift of air on it when very hot, over its weight",
     UNSET},

    {HEAT(softens_from), 0, POSITIVE, "K", "where heat begins to soften it", UNSET},
    {HEAT(softens_to), 0, POSITIVE, "K", "where heat has softened it fully", UNSET},
    {HEAT(hot_stiffness), 0, SHARE, "", "the share of its stiffness and strength left at softens_to; by default, 1", UNSET},
    {HEAT(hot_viscosity), 0, SHARE, "", "the share of its viscosity left at softens_to; by default, 1", UNSET},

    {HEAT(melting_point), 0, POSITIVE, "K", "where it melts or, as a liquid, freezes", UNSET},
    {HEAT(latent_heat), 0, NON_NEGATIVE, "J/kg", "the heat that melting takes", UNSET},
    {HEAT(boiling_point), 0, POSITIVE, "K", "where it boils or, as a gas, condenses", UNSET},
    {HEAT(boiling_heat), 0, NON_NEGATIVE, "J/kg", "the heat that boiling takes", UNSET},

    {HEAT(ignition_temperature), 0, POSITIVE, "K", "where it, or its fuse, begins to burn", UNSET},
    {HEAT(heat_of_combustion), 0, NON_NEGATIVE, "J/kg", "the heat that its fuel releases", UNSET},
    {HEAT(fuel), 0, SHARE, "", "the share of its mass that is fuel; by default, all", UNSET},
    {HEAT(burn_rate), 0, NON_NEGATIVE, "1/s", "the share of its fuel that burns in a second; by default, 1",
     UNSET},
    {HEAT(smoke_yield), 0, RANGE(0, 1), "", "the share of burnt fuel that becomes smoke; by default, 0.01",
     UNSET},

    {HEAT(explosive_energy), 0, POSITIVE, "J/kg", "the energy of its blast", UNSET},
    {HEAT(trigger_pressure), 0, POSITIVE, "Pa", "the pressure that lights its fuse", UNSET},
    {HEAT(fuse_time), 0, NON_NEGATIVE, "s", "the delay before the blast; by default, 0", UNSET},

    {TOUGHNESS(fracture_energy), 0, POSITIVE, "J/m^2", "the energy that a crack takes; by default, it does not crack", UNSET},
    {TOUGHNESS(fracture_stress), 0, POSITIVE, "Pa", "the tension at which a crack begins; by default, the most that the cells allow", UNSET},
    {TOUGHNESS(fibre_strength), 0, RANGE(1, 1000), "",
     "how many times stronger it is along its fibres; by default, 10", UNSET},

    {MAGNETIC(susceptibility), 0, RANGE(-0.9, 1e4), "", "M / H in a weak field",
     UNSET},
    {MAGNETIC(saturation), 0, POSITIVE, "A/m", "the greatest magnetisation that a field induces; by default, no limit", UNSET},
    {MAGNETIC(remanence), 0, NON_NEGATIVE, "A/m", "a solid's magnetisation without a field", UNSET},
    {"magnetised_along", PARAM_VECTOR, offsetof(material_values, magnetic.magnetised_along), 0, ANY,
     "", "the direction of the remanence at rest; by default, x", PARAM_LIVE | PARAM_DIRECTION},
};

static double number_of(const material_values *values, const param *param) {
    return *(const double *)((const char *)values + param->offset);
}

bool thermal_differs(const material_values *a, const material_values *b) {
    material_values with_heat_of_b = *a;
    with_heat_of_b.heat = b->heat;
    return !params_equal(shared_table(), a, &with_heat_of_b);
}

/* A parameter that does nothing without another, or without either of two. */
static const struct need {
    const char *name, *needed, *other;
} needs[] = {
    {"softens_from", "softens_to"},
    {"softens_to", "softens_from"},
    {"softens_to", "hot_stiffness", "hot_viscosity"},
    {"hot_stiffness", "softens_from"},
    {"hot_viscosity", "softens_from"},
    {"heat_of_combustion", "ignition_temperature"},
    {"fuel", "heat_of_combustion"},
    {"burn_rate", "heat_of_combustion"},
    {"smoke_yield", "heat_of_combustion"},
    {"trigger_pressure", "explosive_energy"},
    {"fuse_time", "explosive_energy"},
    {"ignition_temperature", "heat_of_combustion", "explosive_energy"},
    {"saturation", "susceptibility"},
    {"fracture_stress", "fracture_energy"},
    {"fibre_strength", "fracture_energy"},
};

static bool has(const material_values *values, const char *name) {
    return name && is_set(number_of(values, param_named(shared_table(), name)));
}

mpmrt_status shared_check(const material_values *values, errors *errors) {
    const thermal *heat = &values->heat;
    for (const struct need *need = needs; need < needs + COUNT_OF(needs); need++) {
        if (has(values, need->name) && !has(values, need->needed) && !has(values, need->other)) {
            return REFUSE(errors, "%s does nothing without %s%s%s", need->name, need->needed,
                          need->other ? " or " : "", need->other ? need->other : "");
        }
    }
    if (heat->softens_to <= heat->softens_from) {
        return REFUSE(errors, "softens_to must be above softens_from, which is %g K, but is %g",
                      heat->softens_from, heat->softens_to);
    }
    if (heat->boiling_point <= heat->melting_point) {
        return REFUSE(errors, "boiling_point must be above melting_point, which is %g K, but is %g",
                      heat->melting_point, heat->boiling_point);
    }
    if (is_set(heat->explosive_energy) && is_set(heat->heat_of_combustion)) {
        return REFUSE(errors, "a material burns or explodes: give it heat_of_combustion or "
                              "explosive_energy, not both");
    }
    return MPMRT_OK;
}
