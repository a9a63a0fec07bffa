// Burning, and the fuses of explosives. Both count `burnt` from 0 to 1.
#include "physics/heat/heat.glsl"

#if HAS_burnt_rest
// `burnt_rest` keeps what a float would round off.
Pair burnt_of(Record r) {
    return Pair(get_state_burnt(r), get_burnt_rest(r));
}

// Adds to `burnt`, up to 1, and returns the gain.
float burn(inout Record r, float share) {
    float left = max(rounded_difference(pair_of(1.0), burnt_of(r)), 0.0);
    Pair after = share < left || left == 0.0 ? plus(burnt_of(r), min(share, left)) : pair_of(1.0);
    set_state_burnt(r, after.high);
    set_burnt_rest(r, after.low);
    return min(share, left);
}

bool is_ignited(Record r, uint material) {
    return temperature_of(r) >= materials[material].heat.ignition_temperature;
}

bool is_struck(Record r, uint material) {
    Point p = point_of(r);
    float pressure = -trace(respond(material, p).stress) / 3.0;
    return pressure / max(1.0 + volume_change(p.H), 1e-3) >=
           materials[material].heat.trigger_pressure;
}

// Returns the heat released, in J/kg. A fire goes out when it is cooled, but a fuse does not.
float react(inout Record r, uint material, float seconds, bool touches_blast) {
    float share = materials[material].heat.burn_rate * seconds;
    if (bool(EXPLODES) && materials[material].heat.is_explosive) {
        bool is_lit = get_state_burnt(r) > 0.0 || is_ignited(r, material) || is_struck(r, material);
        burn(r, touches_blast ? 1.0 : is_lit ? share : 0.0);
        return 0.0;
    }
    return is_ignited(r, material) ? materials[material].heat.fuel_heat * burn(r, share) : 0.0;
}

// Returns the ash or blast of a particle that has just burnt out, and otherwise its own material.
uint burn_out(inout Record r, uint material) {
    if (materials[material].heat.spent == material ||
        rounded_difference(pair_of(1.0), burnt_of(r)) > 0.0) {
        return material;
    }
    set_state_burnt(r, 0.0);
    set_burnt_rest(r, 0.0);
    return materials[material].heat.spent;
}
#else
#define react(r, material, seconds, touches_blast) 0.0
#define burn_out(r, material) material
#endif
