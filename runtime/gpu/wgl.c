/* gpu/headless.h on Windows, which gives a context only to a window, and chooses the GPU itself. */
#define WIN32_LEAN_AND_MEAN
#include <string.h>
#include <windows.h>

#include "gpu/headless.h"

/* From WGL_ARB_create_context. */
enum { MAJOR_VERSION = 0x2091, MINOR_VERSION = 0x2092, PROFILE_MASK = 0x9126, CORE_PROFILE = 1 };
typedef HGLRC WINAPI context_maker(HDC surface, HGLRC shared, const int *attributes);

/* The driver does not give the functions of OpenGL 1.1, and may say so by a small number. */
static GLADapiproc find_function(const char *name) {
    PROC found = wglGetProcAddress(name);
    bool is_missing = (uintptr_t)found + 1 <= 4;
    return (GLADapiproc)(is_missing ? GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name)
                                    : found);
}

static HDC open_surface(void) {
    const WNDCLASSW class = {CS_OWNDC, DefWindowProcW, .hInstance = GetModuleHandleW(NULL),
                             .lpszClassName = L"mpmrt headless"};
    const PIXELFORMATDESCRIPTOR format = {
        sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER, PFD_TYPE_RGBA,
        32};
    RegisterClassW(&class); /* only the first call succeeds, and that serves all */
    HWND window = CreateWindowW(class.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL,
                                class.hInstance, NULL);
    HDC surface = window ? GetDC(window) : NULL;
    if (surface) {
        SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
    }
    return surface;
}

/* Makes a context of whatever version current. It is needed to ask for one of 4.3. */
static bool open_any(headless_context *own, GladGLContext *gl) {
    own->display = open_surface();
    own->context = own->display ? wglCreateContext(own->display) : NULL;
    return own->context && headless_make_current(own) && gladLoadGLContext(gl, find_function);
}

static bool upgrade(headless_context *own, GladGLContext *gl) {
    static const int CORE_4_3[] = {MAJOR_VERSION, 4, MINOR_VERSION, 3, PROFILE_MASK,
                                   CORE_PROFILE,  0};
    context_maker *make = (context_maker *)find_function("wglCreateContextAttribsARB");
    HGLRC made = make ? make(own->display, NULL, CORE_4_3) : NULL;
    if (!made) {
        return false;
    }
    wglDeleteContext(own->context);
    own->context = made;
    return headless_make_current(own) && gladLoadGLContext(gl, find_function);
}

mpmrt_status headless_open(headless_context *own, errors *errors, int64_t device,
                           int64_t local_rank, GladGLContext *gl) {
    (void)local_rank;
    if (device > 0) {
        return FAIL(
            errors, MPMRT_ERROR_NO_OPENGL,
            "there is no device %lld: Windows chooses the GPU, under Settings, Display, Graphics",
            (long long)device);
    }
    mpmrt_status status = !open_any(own, gl)
                              ? FAIL(errors, MPMRT_ERROR_NO_OPENGL,
                                     "no device offers OpenGL 4.3. Install your GPU's driver")
                          : upgrade(own, gl) ? MPMRT_OK
                                             : refuse_old_opengl(errors, gl);
    if (status) {
        headless_close(own);
    }
    return status;
}

bool headless_open_beside(headless_context *own, const headless_context *other,
                          const char *renderer, GladGLContext *gl) {
    (void)other;
    if (!open_any(own, gl) || !upgrade(own, gl) ||
        strcmp((const char *)gl->GetString(GL_RENDERER), renderer) != 0) {
        headless_close(own);
    }
    return own->context;
}

void headless_end_thread(void) {
}

void headless_close(headless_context *own) {
    if (own->context) {
        wglDeleteContext(own->context);
    }
    if (own->display) {
        DestroyWindow(WindowFromDC(own->display));
    }
    *own = (headless_context){0};
}

bool headless_make_current(const headless_context *own) {
    return wglGetCurrentContext() == own->context || wglMakeCurrent(own->display, own->context);
}

int headless_device_count(void) {
    return 1;
}
