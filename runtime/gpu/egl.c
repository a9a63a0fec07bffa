/* gpu/headless.h on Linux. */
#include "gpu/headless.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 64 };

static int list_devices(EGLDeviceEXT devices[MAX_DEVICES]) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    return query && query(MAX_DEVICES, devices, &count) ? count : 0;
}

int headless_device_count(void) {
    EGLDeviceEXT devices[MAX_DEVICES];
    return list_devices(devices);
}

static EGLDisplay open_display(EGLDeviceEXT device) {
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    EGLDisplay display = get_display ? get_display(EGL_PLATFORM_DEVICE_EXT, device, NULL) : NULL;
    return display && eglInitialize(display, NULL, NULL) ? display : NULL;
}

/* Returns -1 if there is no GPU. Mesa also lists other vendors' GPUs, so only the first driver's
 * devices count. */
static int64_t device_for_rank(const EGLDeviceEXT *devices, int count, int64_t rank) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *first_vendor = NULL;
    int gpus[MAX_DEVICES];
    int gpu_count = 0;
    for (int i = 0; query && i < count; i++) {
        const char *extensions = query(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        EGLDisplay display = is_software ? NULL : open_display(devices[i]);
        const char *vendor = display ? eglQueryString(display, EGL_VENDOR) : NULL;
        first_vendor = first_vendor ? first_vendor : vendor;
        if (vendor && strcmp(vendor, first_vendor) == 0) {
            gpus[gpu_count++] = i;
        }
    }
    return gpu_count ? gpus[rank % gpu_count] : -1;
}

static const EGLint CORE_4_3[] = {
    EGL_CONTEXT_MAJOR_VERSION,           4,        //
    EGL_CONTEXT_MINOR_VERSION,           3,        //
    EGL_CONTEXT_OPENGL_PROFILE_MASK,               //
    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE, //
};

/* With no attributes, it takes any version. */
static bool try_display(headless_context *own, EGLDisplay display, const EGLint *attributes,
                        GladGLContext *gl) {
    own->display = display;
    if (!own->display || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    own->context = eglCreateContext(own->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (own->context && !(headless_make_current(own) && gladLoadGLContext(gl, eglGetProcAddress))) {
        headless_close(own);
    }
    return own->context;
}

mpmrt_status headless_open(headless_context *own, errors *errors, int64_t device,
                           int64_t local_rank, GladGLContext *gl) {
    EGLDeviceEXT devices[MAX_DEVICES];
    int count = list_devices(devices);
    if (device < 0 && local_rank >= 0) {
        device = device_for_rank(devices, count, local_rank);
    }
    if (count > 0 && device >= count) {
        return FAIL(errors, MPMRT_ERROR_NO_OPENGL,
                    "there is no device %lld: the devices are 0 to %d", (long long)device,
                    count - 1);
    }
    /* Drivers list hardware first, and Mesa its software device last. */
    for (int i = 0; i < count; i++) {
        if ((device < 0 || device == i) &&
            try_display(own, open_display(devices[i]), CORE_4_3, gl)) {
            return MPMRT_OK;
        }
    }
    for (int i = 0; i < count; i++) {
        if ((device < 0 || device == i) && try_display(own, open_display(devices[i]), NULL, gl)) {
            mpmrt_status status = refuse_old_opengl(errors, gl);
            headless_close(own);
            return status;
        }
    }
    return FAIL(errors, MPMRT_ERROR_NO_OPENGL,
                "no device offers OpenGL 4.3. Install your GPU's driver or, to run on the CPU, "
                "Mesa: apt-get install libegl-mesa0 libgl1-mesa-dri");
}

bool headless_open_beside(headless_context *own, const headless_context *other,
                          const char *renderer, GladGLContext *gl) {
    if (other->context) {
        return try_display(own, other->display, CORE_4_3, gl);
    }
    EGLDeviceEXT devices[MAX_DEVICES];
    int count = list_devices(devices);
    for (int i = 0; i < count && !own->context; i++) {
        if (try_display(own, open_display(devices[i]), CORE_4_3, gl) &&
            strcmp((const char *)gl->GetString(GL_RENDERER), renderer) != 0) {
            headless_close(own);
        }
    }
    return own->context;
}

void headless_end_thread(void) {
    eglReleaseThread();
}

/* The display stays initialised: EGL shares it with every other user in the process. */
void headless_close(headless_context *own) {
    eglMakeCurrent(own->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(own->display, own->context);
    own->context = NULL;
}

bool headless_make_current(const headless_context *own) {
    return eglGetCurrentContext() == own->context ||
           (eglBindAPI(EGL_OPENGL_API) &&
            eglMakeCurrent(own->display, EGL_NO_SURFACE, EGL_NO_SURFACE, own->context));
}
