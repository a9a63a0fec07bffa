#include "world/field_table.h"

#include "base/spelling.h"

const field_def built_in_fields[FIELD_COLUMN] = {
    [FIELD_ID] = {"id", MPMRT_UINT, SCALAR, 0},
    [FIELD_POSITION] = {"position", MPMRT_DOUBLE, VECTOR, WRITABLE, "m"},
    [FIELD_VELOCITY] = {"velocity", MPMRT_FLOAT, VECTOR, WRITABLE | IN_LEDGER, "m/s"},
    [FIELD_AFFINE] = {"affine", MPMRT_FLOAT, MATRIX, WRITABLE, "1/s"},
    [FIELD_MASS] = {"mass", MPMRT_FLOAT, SCALAR, WRITABLE | POSITIVE_ONLY | IN_LEDGER, "kg"},
    [FIELD_MATERIAL] = {"material", MPMRT_UINT, SCALAR, WRITABLE | POSITIVE_ONLY | IN_LEDGER},
    [FIELD_BODY] = {"body", MPMRT_UINT, SCALAR, 0},
    [FIELD_DEFORMATION] = {"deformation", MPMRT_FLOAT, MATRIX, WRITABLE},
    [FIELD_VOLUME_RATIO] = {"volume_ratio", MPMRT_FLOAT, SCALAR, WRITABLE | POSITIVE_ONLY},
    [FIELD_DENSITY] = {"density", MPMRT_FLOAT, SCALAR, 0, "kg/m^3"},
    [FIELD_PRESSURE] = {"pressure", MPMRT_FLOAT, SCALAR, FROM_MODEL, "Pa"},
    [FIELD_STRESS] = {"stress", MPMRT_FLOAT, TENSOR, FROM_MODEL, "Pa"},
    [FIELD_ACCELERATION] = {"acceleration", MPMRT_FLOAT, VECTOR, FROM_MODEL, "m/s^2"},
    [FIELD_DISPLACEMENT] = {"displacement", MPMRT_DOUBLE, VECTOR, ON_HOST, "m"},
    [FIELD_TEMPERATURE] = {"temperature", MPMRT_FLOAT, SCALAR, WRITABLE | POSITIVE_ONLY, "K"},
    [FIELD_PLASTIC_STRAIN] = {"plastic_strain", MPMRT_FLOAT, SCALAR, 0},
    [FIELD_DAMAGE] = {"damage", MPMRT_FLOAT, SCALAR, 0},
    [FIELD_HEAT] = {"heat", MPMRT_DOUBLE, SCALAR, 0},
    [FIELD_FIRST_TEMPERATURE] = {"first_temperature", MPMRT_FLOAT, SCALAR, 0},
    [FIELD_ELASTIC_ENERGY] = {"elastic_energy", MPMRT_FLOAT, SCALAR, FROM_MODEL},
    [FIELD_SHARE] = {"share", MPMRT_FLOAT, SCALAR, 0},
    [FIELD_REST_DENSITY] = {"rest_density", MPMRT_FLOAT, SCALAR, 0},
    [FIELD_ROUNDED_POSITION] = {"rounded_position", MPMRT_FLOAT, VECTOR, 0},
};

bool field_is_built_in(const char *name) {
    errors ignored;
    return spelling_find(&ignored, "", name, built_in_fields, FIELD_PLASTIC_STRAIN,
                         sizeof *built_in_fields) >= 0;
}

mpmrt_array field_def_shape(field_def field, int dimension, size_t count) {
    const int widths[] = {[SCALAR] = 1,
                          [VECTOR] = dimension,
                          [TRIPLE] = 3,
                          [MATRIX] = dimension * dimension,
                          [TENSOR] = 9};
    return (mpmrt_array){field.scalar, widths[field.rank], count, NULL};
}
