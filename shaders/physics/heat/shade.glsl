// What shades a particle from heat.
#include "rigid/sight.glsl"

// Material goes on through a clamp's face, and a moved wall has none behind it.
const uint LETS_HEAT_PASS = IS_SINK | IS_WALL | KEEPS_PARTICLES;

// Whether heat passes between a place and a surface `gap` away along its outward `normal`, in
// cells. A collider that only shares that surface is not in the way.
bool faces(vecd cells, vecd normal, float gap) {
#if COLLIDERS
    return gap <= STAND_OFF ||
           is_in_sight(cells, cells - (gap - 2.0 * GRAZE) * normal, LETS_HEAT_PASS);
#else
    return true;
#endif
}
