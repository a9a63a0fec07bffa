// The signed distance of a polygon, by a search of the tree that meshes/outline.h describes. Among
// the numbers of a world's shapes, the tree has these quads:
//     0  the distance up to which it must be exact, and in w its top level
//     then a quad for each level, with the offset of its chains; and each chain's start and swerve.
#include "meshes/walk.glsl"

// In the polygon's own frame. A chain that the walk does not enter stays clear of x, and so winds
// about it as its chord does.
vec4 outline_at(uint field, vec2 x) {
    uvec4 header = TREE_QUAD(field);
    Walk walk = walk_from(int(header.w));
    int path = 0, winding = 0; // the path is the first edge of the chain that was entered last
    float least = 1e18;        // some edge is at most this far away
    vec4 nearest = vec4(0.0);  // the offset from that chord, and the chord
    while (walk.unfinished != 0u) {
        int level = level_of(walk), last = path >> 2 * level, first = last & ~3;
        uint at = field + TREE_QUAD(field + 1u + uint(level)).x + uint(first);
        vec3 from = uintBitsToFloat(TREE_QUAD(at).xyz);
        vec4 gaps = vec4(0.0);
        ivec4 crossings = ivec4(0);
        for (uint n = 0u; n < 4u; n++) {
            vec3 to = uintBitsToFloat(TREE_QUAD(at + n + 1u).xyz);
            vec2 chord = to.xy - from.xy, offset = x - from.xy;
            vec2 away = away_from_segment(vec3(offset, 0.0), vec3(chord, 0.0)).xy;
            if (length(away) + from.z < least && (from.z > 0.0 || chord != vec2(0.0))) {
                least = length(away) + from.z;
                nearest = vec4(away, chord);
            }
            int rise = int(to.y > x.y) - int(from.y > x.y);
            bool crosses = float(rise) * (chord.x * offset.y - chord.y * offset.x) > 0.0;
            gaps = vec4(gaps.yzw, from.z > 0.0 ? max(length(away) - from.z, 0.0) : CLOSED);
            crossings = ivec4(crossings.yzw, crosses ? rise : 0);
            from = to;
        }
        ivec4 counted = ivec4(walk.is_descending);
        int child = walk_on(walk, gaps, last & 3,
                            clamp(uintBitsToFloat(header.x), FAR_SHARE * least, least));
        crossings *= counted - ivec4(equal(ivec4(child), ivec4(0, 1, 2, 3)));
        winding += crossings.x + crossings.y + crossings.z + crossings.w;
        path = child == NO_CHILD ? path : (first + child) << 2 * level;
    }

    // Right at the surface, the offset is all rounding error, so use the edge's normal.
    vec3 normal = direction_and_length(vec3(nearest.w, -nearest.z, 0.0), UP).xyz;
    vec4 found = vec4(direction_and_length(vec3(nearest.xy, 0.0), normal).xyz, least);
    found = winding != 0 ? -found : found;
    return vec4(least < 4e-6 ? normal : found.xyz, found.w);
}
