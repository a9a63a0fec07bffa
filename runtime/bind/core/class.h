/* Binds the calls of mpmrt.h that take an object first. Most have one of a few signatures, and need
 * only a row in their class's table. */
#pragma once

#include "bind/core/state.h"

/* A row sets `name` and one of the functions. */
typedef struct method {
    const char *name;

    /* object:name() */
    mpmrt_status (*act)(mpmrt_runtime *, mpmrt_handle);
    /* object:name(seconds) */
    mpmrt_status (*advance)(mpmrt_runtime *, mpmrt_handle, double);
    /* object:name(settings) */
    mpmrt_status (*apply)(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry *);
    /* object:name(value). Messages call the value `noun`. */
    mpmrt_status (*take)(mpmrt_runtime *, mpmrt_handle, mpmrt_value);
    /* object:name(path, settings) */
    mpmrt_status (*save)(mpmrt_runtime *, mpmrt_handle, const char *, const mpmrt_entry *);
    /* object:name(field, rows) */
    mpmrt_status (*write)(mpmrt_runtime *, mpmrt_handle, const char *, mpmrt_value);
    /* array = object:name(field) */
    mpmrt_status (*read)(mpmrt_runtime *, mpmrt_handle, const char *, mpmrt_array *);
    /* buffer = object:name(field) */
    mpmrt_status (*copy)(mpmrt_runtime *, mpmrt_handle, const char *, mpmrt_handle *);
    /* table = object:name() */
    mpmrt_status (*report)(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry **);
    /* part = object:name(settings). The part, of class `makes`, keeps the object alive. */
    mpmrt_status (*create)(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry *, mpmrt_handle *);
    /* Any other method, given the checked handle of its first argument; or a plain Lua function. */
    int (*custom)(lua_State *, mpmrt_handle self);
    lua_CFunction plain;

    const char *makes, *noun;
    const char *first; /* for `create`, as push_settings takes it */
    bool in_core; /* a function of mpmrt.core, which a Lua module wraps, in place of a method */
} method;

/* `methods` must be static, and ends with a NULL name. mpmrt.core is on top of the stack. */
void add_class(lua_State *L, const char *class, const method *methods);
