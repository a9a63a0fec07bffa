// Colliders shield a particle from hot surfaces behind them.
#include "rigid/sight.glsl"

// Material continues through a clamp's face, and there is none behind a wall that has moved.
const uint LETS_HEAT_PASS = IS_SINK | IS_WALL | KEEPS_PARTICLES;

// Whether heat passes between a place and a surface `gap` away along its outward `normal`, in
// cells. A collider that only shares that surface is not in the way.
bool is_exposed(vecd cells, vecd normal, float gap) {
    return !bool(COLLIDERS) || gap <= STAND_OFF ||
           is_in_sight(cells, cells - (gap - 2.0 * GRAZE) * normal, LETS_HEAT_PASS);
}
