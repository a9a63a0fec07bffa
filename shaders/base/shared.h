// The GLSL half of runtime/base/shared.h. Constants are not macros, which would rewrite a user's
// local variable of the same name.
#define SHARED_INT(name, value) const int name = int(value)
#define SHARED_UINT(name, value) const uint name = uint(value)
#define SHARED_FLOAT(name, value) const float name = float(value)
#define SHARED_STRUCT(c_name, glsl_name) struct glsl_name

#define bool32 bool
#define float2 vec2
#define float3 vec3
#define float4 vec4
#define float3x3 mat3
#define int4 ivec4
#define uint2 uvec2
#define uint4 uvec4
#define wide_int uvec2
#define maximum_float uint
