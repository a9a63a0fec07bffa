// The signed distance of a terrain, by a search of the quadtree that meshes/relief.h describes.
// Among the numbers of a world's shapes, a terrain has these quads:
//     0  its low corner, and the distance up to which it must be exact
//     1  a cell's sides along x and z, and the numbers of cells
//     then a quad for each level, with the offset of its slabs; and the slabs.
#include "meshes/walk.glsl"

struct Relief {
    uint field;
    vec3 x; // the point, with x and z from the grid's corner
    vec2 cell_size;
    ivec2 cells;
};

// A square's slab, its half sides, and the offset of the point from the slab's middle.
struct Slab {
    vec2 slope;
    float spread;
    vec2 reach;
    vec3 offset;
};

// A square beyond the grid gives the last one's slab.
Slab slab_of(Relief relief, int level, ivec2 square) {
    ivec2 last = (relief.cells - 1) >> level;
    square = min(square, last);
    uint first = relief.field + TREE_QUAD(relief.field + 2u + uint(level)).x;
    vec4 slab = uintBitsToFloat(TREE_QUAD(first + uint(square.y * (last.x + 1) + square.x)));
    ivec2 start = square << level;
    vec2 reach = 0.5 * vec2(min(relief.cells - start, 1 << level)) * relief.cell_size;
    vec2 middle = vec2(start) * relief.cell_size + reach;
    return Slab(slab.xy, slab.w, reach, relief.x - vec3(middle.x, slab.z, middle.y));
}

ivec2 relief_cell(Relief relief, vec2 across) {
    return ivec2(clamp(across / relief.cell_size, vec2(0.0), vec2(relief.cells - 1)));
}

// A lower bound on the squared distance from a square's top: the better of that from the box around
// the slab, and that along the slab's normal and within its plane.
float slab_bound(Slab s) {
    float spread = abs(s.spread), upright = 1.0 / (1.0 + dot(s.slope, s.slope));
    float above = s.offset.y - dot(s.slope, s.offset.xz), gap = max(abs(above) - spread, 0.0);
    vec2 lean = upright * s.slope;
    vec2 aside = max(abs(s.offset.xz + above * lean) - s.reach - spread * abs(lean), 0.0);
    vec3 box = vec3(s.reach.x, dot(abs(s.slope), s.reach) + spread, s.reach.y);
    vec3 beyond = max(abs(s.offset) - box, 0.0);
    return max(dot(beyond, beyond), upright * gap * gap + dot(aside, aside));
}

float square_bound(Relief relief, int level, ivec2 square) {
    float bound = slab_bound(slab_of(relief, level, square));
    return any(greaterThanEqual(square << level, relief.cells)) ? CLOSED : bound;
}

// The slope of a cell's triangle: for `side` 1, of the one that reaches further along x than z.
vec2 facet_slope(Slab cell, float side) {
    return cell.slope - side * cell.spread * vec2(1.0, -1.0) / cell.reach;
}

// The offset from the nearest point of a cell's two triangles.
vec3 away_from_cell(Slab cell) {
    vec2 rise = 2.0 * cell.slope * cell.reach, sides = 2.0 * cell.reach;
    vec3 diagonal = vec3(sides.x, rise.x + rise.y, sides.y);
    vec3 x = cell.offset + 0.5 * diagonal - vec3(0.0, cell.spread, 0.0); // from the low corner
    vec3 away = away_from_segment(x, diagonal);
    for (int n = 0; n < 2; n++) {
        vec2 slope = facet_slope(cell, n == 0 ? 1.0 : -1.0);
        vec3 corner =
            n == 0 ? sides.x * vec3(1.0, slope.x, 0.0) : sides.y * vec3(0.0, slope.y, 1.0);
        vec3 normal = vec3(-slope.x, 1.0, -slope.y);
        vec3 from_face = dot(x, normal) / dot(normal, normal) * normal;
        vec2 foot = (x - from_face).xz / sides;
        foot = n == 0 ? foot : foot.yx;
        vec3 from_rim = shorter_of(away_from_segment(x, corner),
                                   away_from_segment(x - corner, diagonal - corner));
        bool is_over_face = foot.y >= 0.0 && foot.y <= foot.x && foot.x <= 1.0;
        away = shorter_of(is_over_face ? from_face : from_rim, away);
    }
    return away;
}

// Searches the top for a point that is nearer than `away` says. The walk begins at the smallest
// 2 x 2 squares that cover all such points, and a likely cell is tried first.
vec3 away_from_top(Relief relief, vec3 away, ivec2 likely, float band) {
    ivec2 low = relief_cell(relief, relief.x.xz - length(away));
    ivec2 high = relief_cell(relief, relief.x.xz + length(away));
    int top = max(findMSB(max(high.x - low.x, high.y - low.y)), 0);
    top += int(any(greaterThan((high >> top) - (low >> top), ivec2(1))));
    Walk walk = walk_from(top);
    ivec2 cell = likely; // during the walk, the first cell of the square that was entered last
    bool has_cell = true;
    while (has_cell) {
        away = shorter_of(away_from_cell(slab_of(relief, 0, cell)), away);
        float limit = clamp(band, FAR_SHARE * length(away), 0.9999 * length(away));
        has_cell = false;
        while (!has_cell && walk.unfinished != 0u) {
            int level = level_of(walk);
            ivec2 first = level == top ? low >> top : cell >> level & ~1;
            ivec2 last = (cell >> level) - first;
            vec4 bounds = vec4(square_bound(relief, level, first),
                               square_bound(relief, level, first + ivec2(1, 0)),
                               square_bound(relief, level, first + ivec2(0, 1)),
                               square_bound(relief, level, first + ivec2(1, 1)));
            int child = walk_on(walk, bounds, last.x + 2 * last.y, limit * limit);
            if (child != NO_CHILD) {
                cell = (first + ivec2(child & 1, child >> 1)) << level;
                has_cell = level == 0 && cell != likely;
            }
        }
    }
    return away;
}

// In the terrain's own frame. The casing is its floor and its walls.
vec4 relief_at(uint field, vec3 x, bool has_casing) {
    vec4 low = uintBitsToFloat(TREE_QUAD(field)), grid = uintBitsToFloat(TREE_QUAD(field + 1u));
    Relief relief = Relief(field, x - vec3(low.x, 0.0, low.z), grid.xy, ivec2(grid.zw));
    vec2 reach = 0.5 * grid.xy * grid.zw;
    vec3 offset = relief.x - vec3(reach.x, 0.0, reach.y);
    vec4 casing = corner_at(slab_at(vec4(1.0, 0.0, 0.0, reach.x), offset), vec4(-UP, low.y - x.y),
                            slab_at(vec4(0.0, 0.0, 1.0, reach.y), offset));
    casing = has_casing ? casing : NO_FACE;

    // The triangle that is under or over the point tells the side, and where to look first.
    Slab own = slab_of(relief, 0, relief_cell(relief, relief.x.xz));
    vec2 within = clamp(own.offset.xz, -own.reach, own.reach), share = within / own.reach;
    vec2 slope = facet_slope(own, share.x > share.y ? 1.0 : -1.0);
    float above = own.offset.y - own.spread - dot(slope, within);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    if (above <= 0.0 && casing.w >= 0.0) {
        return casing;
    }
    vec2 aside = own.offset.xz - within;
    ivec2 likely = relief_cell(relief, relief.x.xz - above * normal.y * normal.xz);
    bool is_casing_nearer = above < 0.0 && casing.w > above;
    vec3 start = is_casing_nearer ? casing.w * UP : vec3(aside.x, above, aside.y);
    vec3 away = away_from_top(relief, start, likely, low.w);
    if (is_casing_nearer && away == start) {
        return casing;
    }

    // Right at the surface, the offset is all rounding error, so use the face's normal.
    vec4 nearest = direction_and_length(away, normal);
    nearest = above < 0.0 ? -nearest : nearest;
    return vec4(abs(nearest.w) < 4e-6 ? normal : nearest.xyz, nearest.w);
}
