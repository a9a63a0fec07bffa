#include "gpu/egl.h"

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

int egl_device_count(void) {
    EGLDeviceEXT devices[MAX_DEVICES];
    return list_devices(devices);
}

static EGLDisplay open_display(EGLDeviceEXT device) {
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    EGLDisplay display = get_display ? get_display(EGL_PLATFORM_DEVICE_EXT, device, NULL) : NULL;
    return display && eglInitialize(display, NULL, NULL) ? display : NULL;
}

/* Gives -1 if there is no GPU. Mesa lists other makers' GPUs too, so only one driver's count. */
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

static bool try_device(gpu *gpu, EGLDeviceEXT device) {
    static const EGLint core_4_3[] = {
        EGL_CONTEXT_MAJOR_VERSION,           4,        //
        EGL_CONTEXT_MINOR_VERSION,           3,        //
        EGL_CONTEXT_OPENGL_PROFILE_MASK,               //
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE, //
    };
    EGLDisplay display = open_display(device);
    if (!display || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core_4_3);
    if (!context) {
        return false;
    }
    gpu->egl_display = display;
    gpu->egl_context = context;
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) ||
        !gladLoadGLContext(&gpu->gl, eglGetProcAddress)) {
        egl_close(gpu);
        return false;
    }
    return true;
}

mpmrt_status egl_open(gpu *gpu, gpu_options options) {
    EGLDeviceEXT devices[MAX_DEVICES];
    int count = list_devices(devices);
    int64_t device = options.device < 0 && options.local_rank >= 0
                         ? device_for_rank(devices, count, options.local_rank)
                         : options.device;
    if (count > 0 && device >= count) {
        return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                    "there is no device %lld: the devices are 0 to %d", (long long)device,
                    count - 1);
    }
    /* Drivers list hardware first, and Mesa its software device last. */
    for (int i = 0; i < count; i++) {
        if ((device < 0 || device == i) && try_device(gpu, devices[i])) {
            return MPMRT_OK;
        }
    }
    return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                "no device offers OpenGL 4.3. Install your GPU's driver or, to run on the CPU, "
                "Mesa: apt-get install libegl-mesa0 libgl1-mesa-dri");
}

/* The display stays initialised: EGL shares it with every other user in the process. */
void egl_close(gpu *gpu) {
    eglMakeCurrent(gpu->egl_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(gpu->egl_display, gpu->egl_context);
    gpu->egl_context = NULL;
}

bool egl_make_current(gpu *gpu) {
    return eglGetCurrentContext() == gpu->egl_context ||
           (eglBindAPI(EGL_OPENGL_API) &&
            eglMakeCurrent(gpu->egl_display, EGL_NO_SURFACE, EGL_NO_SURFACE, gpu->egl_context));
}
