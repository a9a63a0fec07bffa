#include "physics/heat/thermal.h"

#define AT(name) #name, PARAM_NUMBER, offsetof(thermal, name)
#define SHARE                                                                                      \
    { 0, 1, true }

static const param params[] = {
    {AT(conductivity), 0, NON_NEGATIVE, "W/(m K)", "thermal conductivity",
     PARAM_LIVE | PARAM_VARIES},
    {AT(heat_capacity), 1000, POSITIVE, "J/(kg K)", "specific heat", PARAM_LIVE | PARAM_VARIES},
    {AT(thermal_expansion), 0, RANGE(-0.01, 0.01), "1/K", "the coefficient of linear expansion",
     UNSET},
    {AT(plastic_heating), 0, RANGE(0, 1), "",
     "the share of plastic work that becomes heat; by default, 0.9", UNSET},
    {AT(buoyancy), 0, NON_NEGATIVE, "", "the lift of air on it when very hot, over its weight",
     UNSET},
    {AT(softens_from), 0, POSITIVE, "K", "where heat begins to soften it", UNSET},
    {AT(softens_to), 0, POSITIVE, "K", "where heat has softened it fully", UNSET},
    {AT(hot_stiffness), 0, SHARE, "",
     "the share of its stiffness and strength left at softens_to; by default, 1", UNSET},
    {AT(hot_viscosity), 0, SHARE, "",
     "the share of its viscosity left at softens_to; by default, 1", UNSET},
    {AT(melting_point), 0, POSITIVE, "K", "where it melts or, as a liquid, freezes", UNSET},
    {AT(latent_heat), 0, NON_NEGATIVE, "J/kg", "the heat that melting takes", UNSET},
    {AT(boiling_point), 0, POSITIVE, "K", "where it boils or, as a gas, condenses", UNSET},
    {AT(boiling_heat), 0, NON_NEGATIVE, "J/kg", "the heat that boiling takes", UNSET},
    {AT(ignition_temperature), 0, POSITIVE, "K", "where it, or its fuse, begins to burn", UNSET},
    {AT(heat_of_combustion), 0, NON_NEGATIVE, "J/kg", "the heat that its fuel releases", UNSET},
    {AT(fuel), 0, SHARE, "", "the share of its mass that is fuel; by default, all", UNSET},
    {AT(burn_rate), 0, NON_NEGATIVE, "1/s",
     "the share of its fuel that burns in a second; by default, 1", UNSET},
    {AT(smoke_yield), 0, RANGE(0, 1), "",
     "the share of burnt fuel that becomes smoke; by default, 0.01", UNSET},
    {AT(explosive_energy), 0, POSITIVE, "J/kg", "the energy of its blast", UNSET},
    {AT(trigger_pressure), 0, POSITIVE, "Pa", "the pressure that lights its fuse", UNSET},
    {AT(fuse_time), 0, NON_NEGATIVE, "s", "the delay before the blast; by default, 0", UNSET},
};

const extension thermal_extension = {
    OF_MATERIAL_VALUES, sizeof(thermal), {"", params, COUNT_OF(params)}};
const extension phase_extension = {OF_MATERIAL, sizeof(phase)};

static const param_need needs[] = {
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
    {0},
};

mpmrt_status thermal_check(const model *model, const material_values *values, errors *errors) {
    const thermal *heat = values_extension(model, values, &thermal_extension);
    TRY(check_needs(thermal_extension.params, heat, needs, errors));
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

bool thermal_differs(const model *model, const material_values *a, const material_values *b) {
    return a->temperature != b->temperature ||
           !params_equal(thermal_extension.params, values_extension(model, a, &thermal_extension),
                         values_extension(model, b, &thermal_extension));
}

unsigned heat_features(const material *material) {
    const thermal *heat = thermal_of(material);
    const phase *phase = phase_of(material);
    bool changes = phase->changes[WARMER].to || phase->changes[COLDER].to || phase->spent;
    return (changes ? HEAT_CHANGES : 0) | (is_set(heat->softens_from) ? HEAT_SOFTENS : 0) |
           (heat->buoyancy > 0 ? HEAT_LIFTS : 0) |
           (is_set(heat->explosive_energy) ? HEAT_EXPLODES : 0);
}

unsigned heat_features_in_use(const list *materials) {
    unsigned features = 0;
    FOR_EACH(const material, each, materials) {
        features |= each->state.used ? heat_features(each) : 0;
    }
    return features;
}
