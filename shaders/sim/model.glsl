// What a model is given, and the models that the scene has. EACH_STATE must be defined.
#include "lib/dimension.glsl"
#include "lib/strain.glsl"

struct MaterialRow {
    uint model;
    uint color;
    float density;
    float params[MAX_MODEL_PARAMS];
};

layout(std430) restrict readonly buffer material_table {
    MaterialRow materials[];
};

uniform float dt;

const float ROOM_TEMPERATURE = 293.15;

// What a model sees of a particle. One that keeps only its volume has H = diag(0, 0, J - 1).
#define DECLARE_STATE(name) float name;
struct Point {
    mat3 H; // F - I
    mat3 L; // the velocity gradient
    float dt;
    float temperature;
    EACH_STATE(DECLARE_STATE)
};

Point blank_point() {
#define ZERO_STATE(name) , 0.0
    return Point(mat3(0.0), mat3(0.0), dt, ROOM_TEMPERATURE EACH_STATE(ZERO_STATE));
}

// Defines EACH_MODEL(X) over the suffixes that each model's names have been given.
#include "generated/models.glsl"
