#include "scene/fill/cut_sizes.h"

#include "particles/field_copy.h"

void cut_sizes_extend_layout(layout *layout) {
    layout_add(layout, "given_share");
    layout_add(layout, "to_surface");
}

mpmrt_status cut_sizes_write(world *world, const mpmrt_array *sizes) {
    kernel *kernel = NULL;
    TRY(world_kernel(world, "scene/fill/cut_sizes.comp", "", &kernel));
    return field_copy_in_by(world, kernel, sizes);
}
