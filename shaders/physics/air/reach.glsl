// The cells that a particle meets: those around it, less any that a collider hides from it.
#include "physics/air/work.glsl"
#include "rigid/sight.glsl"

const uint NO_CELL = 0xffffffffu;

// Sets have a bit for each corner. A collider's cells have its velocity, so they count for drag.
// They hold no heat or smoke for a particle, since they lie on both sides of a thin wall.
struct Reach {
    vecd x;
    uint dragging, open;
    float drag_weight, open_weight; // the sums over those sets
    uint refuge;                    // the nearest open cell in sight, if no corner is one
};

#if OBSTACLES
bool sees_cell(vecd x, ivecd cell) {
    ivecd nearest = cell - air_wrapped(cell) + unflatten(nearest_cell(cell), air_size);
    return is_in_sight(x / dx, (vecd(nearest) + 0.5) * air_spacing / dx, IS_SINK);
}

// It tries the corners and then, if none is open, the 4 cells along each axis.
Reach reach_beside_collider(vecd x) {
    const int CORNERS = 1 << DIM;
    Reach reach = Reach(x, 0u, 0u, 0.0, 0.0, NO_CELL);
    vecd cells = x / air_spacing - 0.5;
    float least = 1e30;
    for (int k = 0; k < CORNERS + (reach.open == 0u ? CORNERS * CORNERS : 0); k++) {
        int n = k - CORNERS;
        ivec3 offset = n < 0 ? ivec3(k, k >> 1, k >> 2) & 1 : (ivec3(n, n >> 2, n >> 4) & 3) - 1;
        ivecd cell = ivecd(floor(cells)) + ivecd(offset);
        float away = distance(vecd(cell), cells);
        bool is_filled = WORK(OBSTACLE, nearest_cell(cell)) > 0.0, is_open = false;
        if (!is_filled && away < least) {
            is_open = sees_cell(x, cell);
        }
        float weight = n < 0 ? corner_around(x, k).weight : 0.0;
        if (weight > 0.0 && (is_open || is_filled)) {
            reach.dragging |= 1u << k;
            reach.drag_weight += weight;
            reach.open |= uint(is_open) << k;
            reach.open_weight += is_open ? weight : 0.0;
        } else if (n >= 0 && is_open) {
            reach.refuge = nearest_cell(cell);
            least = away;
        }
    }
    return reach;
}
#endif

// A wall that passes among the corners fills one of them.
Reach reach_from(vecd x) {
#if OBSTACLES
    float filled = 0.0;
    EACH_CORNER(k) {
        filled += WORK(OBSTACLE, corner_around(x, k).index);
    }
    if (filled > 0.0) {
        return reach_beside_collider(x);
    }
#endif
    return Reach(x, ~0u, ~0u, 1.0, 1.0, NO_CELL);
}

Corner corner_among(vecd x, int k, uint set, float weight) {
    Corner corner = corner_around(x, k);
    corner.weight = (set >> k & 1u) != 0u ? corner.weight / weight : 0.0;
    return corner;
}

Corner drag_corner(Reach reach, int k) {
    return corner_among(reach.x, k, reach.dragging, reach.drag_weight);
}

// There is none in a gap that is too narrow to hold a cell of air.
bool has_open_cell(Reach reach) {
    return reach.open != 0u || reach.refuge != NO_CELL;
}

Corner open_corner(Reach reach, int k) {
    return reach.refuge != NO_CELL ? Corner(reach.refuge, float(k == 0))
                                   : corner_among(reach.x, k, reach.open, reach.open_weight);
}
