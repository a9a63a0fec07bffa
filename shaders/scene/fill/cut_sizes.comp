// Gives each cut particle in a range of rows its share of a cell and its vector to the surface.
#include "generated/layout.glsl"
#include "particles/rows.glsl"
#include "scene/fill/shared.h"
#include "world/words.glsl"

layout(local_size_x = 256) in;

void main() {
    OWN_ROW(i, r, row)
    float share;
    vecd to_surface;
    take_words(CUT_COLUMNS * row + CUT_SHARE, share);
    take_words(CUT_COLUMNS * row + CUT_SURFACE, to_surface);
    if (share > 0.0) {
        set_given_share(r, share);
        set_to_surface(r, to_surface);
        store_record(i, r, LANES_given_share | LANES_to_surface);
    }
}
