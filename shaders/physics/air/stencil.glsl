// A particle's stencil: the cells around it, less any that a collider hides from it.
#include "physics/air/work.glsl"
#include "rigid/sight.glsl"

const uint NO_CELL = 0xffffffffu;

// The sets have a bit for each corner. Blocked cells have their collider's velocity, so they count
// for drag. They exchange no heat or smoke, since they lie on both sides of a thin wall.
struct Stencil {
    vecd x;
    uint dragging, open;
    float drag_weight, open_weight; // the sums over those sets
    uint fallback;                  // the nearest open cell in sight, if no corner is open
};

bool sees_cell(vecd x, ivecd cell) {
    ivecd nearest = cell - air_wrapped(cell) + unflatten(nearest_cell(cell), air_size);
    return is_in_sight(x / dx, (vecd(nearest) + 0.5) * air_spacing / dx, IS_SINK);
}

// Tries the corners and then, if none is open, a box that is 4 cells wide.
Stencil stencil_beside_collider(vecd x) {
    const int CORNERS = 1 << DIM;
    Stencil stencil = Stencil(x, 0u, 0u, 0.0, 0.0, NO_CELL);
    vecd cells = x / air_spacing - 0.5;
    float least = 1e30;
    for (int k = 0; k < CORNERS + (stencil.open == 0u ? CORNERS * CORNERS : 0); k++) {
        int n = k - CORNERS;
        ivec3 offset = n < 0 ? ivec3(k, k >> 1, k >> 2) & 1 : (ivec3(n, n >> 2, n >> 4) & 3) - 1;
        ivecd cell = ivecd(floor(cells)) + ivecd(offset);
        float away = distance(vecd(cell), cells);
        bool is_blocked = WORK(OBSTACLE, nearest_cell(cell)) > 0.0, is_open = false;
        if (!is_blocked && away < least) {
            is_open = sees_cell(x, cell);
        }
        float weight = n < 0 ? corner_around(x, k).weight : 0.0;
        if (weight > 0.0 && (is_open || is_blocked)) {
            stencil.dragging |= 1u << k;
            stencil.drag_weight += weight;
            stencil.open |= uint(is_open) << k;
            stencil.open_weight += is_open ? weight : 0.0;
        } else if (n >= 0 && is_open) {
            stencil.fallback = nearest_cell(cell);
            least = away;
        }
    }
    return stencil;
}

// A wall that passes among the corners blocks one of them, so other particles need no sight test.
Stencil stencil_at(vecd x) {
    float blocked = 0.0;
    for (int k = 0; bool(OBSTACLES) && k < 1 << DIM; k++) {
        blocked += WORK(OBSTACLE, corner_around(x, k).index);
    }
    return blocked > 0.0 ? stencil_beside_collider(x) : Stencil(x, ~0u, ~0u, 1.0, 1.0, NO_CELL);
}

Corner corner_among(vecd x, int k, uint set, float weight) {
    Corner corner = corner_around(x, k);
    corner.weight = (set >> k & 1u) != 0u ? corner.weight / weight : 0.0;
    return corner;
}

Corner drag_corner(Stencil stencil, int k) {
    return corner_among(stencil.x, k, stencil.dragging, stencil.drag_weight);
}

Corner open_corner(Stencil stencil, int k) {
    return stencil.fallback != NO_CELL
               ? Corner(stencil.fallback, float(k == 0))
               : corner_among(stencil.x, k, stencil.open, stencil.open_weight);
}
