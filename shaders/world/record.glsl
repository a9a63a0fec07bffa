// A particle as it is stored. generated/layout.glsl includes this, and adds get_<column>,
// set_<column>, HAS_<column>, LANES_<column>, and STORE_WORD_<column> for its first word.
// A lane that is loaded and never used costs nothing. A column that the particles lack reads as
// zero, and a write to it does nothing. Only states and varied parameters need #ifdef HAS_<column>.
#include "numerics/dispatch.glsl"

uniform uint particle_count, particle_capacity;

const uint ALL_LANES = ~0u;

#define DECLARE_LANE(lane, bit) uvec4 lane;
struct Record {
    EACH_LANE(DECLARE_LANE)
};

Record empty_record() {
    Record r;
#define CLEAR_LANE(lane, bit) r.lane = uvec4(0u);
    EACH_LANE(CLEAR_LANE)
    return r;
}

// As it was before the dispatch.
Record load_record(uint i) {
    Record r;
#define LOAD_LANE(lane, bit) r.lane = fetch_live_##lane(i);
    EACH_LANE(LOAD_LANE)
    return r;
}

// Begins a pass that has a thread for each particle.
#define OWN_RECORD(i, r)                                                                           \
    OWN_ITEM(i, particle_count)                                                                    \
    Record r = load_record(i);

void store_record(uint i, Record r, uint lanes) {
#define STORE_LANE(lane, bit)                                                                      \
    if ((lanes & bit) != 0u) {                                                                     \
        store_live_##lane(i, r.lane);                                                              \
    }
    EACH_LANE(STORE_LANE)
}

#ifdef USES_SPARE
void store_spare(uint i, Record r) {
#define STORE_SPARE_LANE(lane, bit) store_spare_##lane(i, r.lane);
    EACH_LANE(STORE_SPARE_LANE)
}
#endif
