/* The C half of the macros with which a `shared.h` in shaders/ declares a constant or a struct once
 * for both languages. shaders/base/shared.h is the GLSL half. */
#pragma once

#include <stdint.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that are being declared
#define SHARED_INT(name, value) enum { name = (value) }
#define SHARED_UINT(name, value) enum { name = (value) }
#define SHARED_FLOAT(name, value) __attribute__((unused)) static const double name = (value)
#define SHARED_STRUCT(c_name, glsl_name)                                                           \
    typedef struct c_name c_name;                                                                  \
    struct c_name
// NOLINTEND(bugprone-macro-parentheses)

/* These have the sizes and alignments of std430, so a shared struct has one layout. */
typedef uint32_t uint, bool32;
typedef float float2[2] __attribute__((aligned(8)));
typedef float float3[3] __attribute__((aligned(16)));
typedef float float4[4] __attribute__((aligned(16)));
typedef float4 float3x3[3]; /* by columns, each padded */
typedef int32_t int4[4] __attribute__((aligned(16)));
typedef uint32_t uint2[2] __attribute__((aligned(8)));
typedef uint32_t uint4[4] __attribute__((aligned(16)));

typedef int64_t wide_int;    /* a sum of numerics/wide.glsl */
typedef float maximum_float; /* a maximum, which numerics/greatest.glsl raises as a uint */
