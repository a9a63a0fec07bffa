#include "solvers/mpm/saved_plan.h"

#include "solvers/mpm/plan.h"

#define NUMBER(name, member)                                                                       \
    { name, offsetof(plan, member), 1 }

static const member numbers[] = {
    NUMBER("dt", dt),
    NUMBER("collider_speed", extrema.collider_speed),
    NUMBER("collider_acceleration", extrema.collider_acceleration),
    NUMBER("least_momentum", extrema.least_momentum),
    NUMBER("mass_scale", scales.mass),
    NUMBER("volume_scale", scales.volume),
    NUMBER("velocity_scale", scales.velocity),
    NUMBER("fine_scale", scales.fine),
    NUMBER("speed_limit", scales.speed_limit),
    NUMBER("count_limit", scales.count_limit),
    NUMBER("top_tension", scales.liquids.top_tension),
    NUMBER("top_density", scales.liquids.top_density),
    NUMBER("least_viscosity", scales.liquids.least_viscosity),
};

static const member version_2_numbers[] = {
    NUMBER("hold_time", hold_time),
    NUMBER("compression", extrema.compression),
    NUMBER("strain_scale", scales.strain),
    NUMBER("least_modulus", scales.least_bulk),
};

#define FLOAT(within, name) (within)->name = (float)codec_number(codec, #name, (within)->name)
#define FLAG(within, name) (within)->name = codec_flag(codec, #name, (within)->name)
#define SMALL(within, name) (within)->name = (int)codec_count(codec, #name, (within)->name, 1000)

static void serialize_extrema(codec *codec, particle_extrema *all) {
    FLOAT(all, speed);
    FLOAT(all, signal);
    FLOAT(all, shear);
    FLOAT(all, stress);
    FLOAT(all, pressure);
    FLOAT(all, share);
    FLOAT(all, mass);
    FLOAT(all, least_mass);
    FLOAT(all, acceleration);
}

void plan_serialize(codec *codec, void *saved_plan) {
    plan *plan = saved_plan;
    plan->revision = codec_flag(codec, "is_current", plan->revision != 0);
    plan->end = codec_count(codec, "end", plan->end, CODEC_MOST);
    plan->sort_interval = codec_count(codec, "sort_interval", plan->sort_interval, PLAN_INTERVAL);
    plan->revision = plan->revision && plan->sort_interval > 0;
    codec_members(codec, numbers, COUNT_OF(numbers), plan);
    serialize_extrema(codec, &plan->extrema.all);
    SMALL(&plan->margins, retries);
    SMALL(&plan->margins, shorter_step);
    SMALL(&plan->margins, more_speed);
    SMALL(&plan->margins, more_mass);
    FLAG(plan, has_scales);
    if (codec_has(codec, "hold_time")) {
        codec_members(codec, version_2_numbers, COUNT_OF(version_2_numbers), plan);
        FLAG(&plan->scales, holds);
        FLOAT(&plan->extrema.all, strain);
        FLOAT(&plan->extrema.all, bulk);
        FLOAT(&plan->extrema.all, least_bulk);
        FLOAT(&plan->extrema.all, stretch);
        plan->extrema.most_compressed = (size_t)codec_count(
            codec, "most_compressed", (int64_t)plan->extrema.most_compressed, UINT32_MAX);
    }
    FLAG(&plan->scales, wide);
    FLAG(&plan->scales, volume_channel);
    FLAG(&plan->scales.liquids, has_tension);
    FLAG(&plan->scales.liquids, has_interfaces);
    FLAG(&plan->scales.liquids, demixes);
    FLAG(&plan->scales.liquids, has_others);
}
