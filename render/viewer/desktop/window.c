#include "render/viewer/desktop/window.h"

#include "render/context/glfw.h"
#include "vm/base/array.h"

enum {
    USUAL_WIDTH = 1280,
    USUAL_HEIGHT = 720,
    USUAL_REFRESH_RATE = 60
};

struct mm_window {
    GLFWwindow *handle;
    const char *title;
    mm_buffer shown_title; /* empty while there is no status */
    double period;
    MM_ARRAY(mm_window_event) events;
    size_t next_event;
    bool has_captured;
    bool knows_pointer; /* a motion can be measured from pointer_x and pointer_y */
    double pointer_x;
    double pointer_y;
};

/* ---- Keys ---- */

static const struct {
    int code;
    int twin; /* another key that means the same */
    mm_key key;
} NAMED_KEYS[] = {{GLFW_KEY_UP, GLFW_KEY_UP, MM_KEY_UP},
                  {GLFW_KEY_DOWN, GLFW_KEY_DOWN, MM_KEY_DOWN},
                  {GLFW_KEY_LEFT, GLFW_KEY_LEFT, MM_KEY_LEFT},
                  {GLFW_KEY_RIGHT, GLFW_KEY_RIGHT, MM_KEY_RIGHT},
                  {GLFW_KEY_SPACE, GLFW_KEY_SPACE, MM_KEY_SPACE},
                  {GLFW_KEY_TAB, GLFW_KEY_TAB, MM_KEY_TAB},
                  {GLFW_KEY_ENTER, GLFW_KEY_KP_ENTER, MM_KEY_ENTER},
                  {GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT, MM_KEY_SHIFT},
                  {GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL, MM_KEY_CTRL},
                  {GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT, MM_KEY_ALT}};

/* GLFW names a key by its place on a US keyboard. A program's "w" is the key that types a w, and
 * that place serves only where the layout has no Latin letter there. */
static mm_key typing_key(int code) {
    const char *name = glfwGetKeyName(code, 0);
    if (name && name[0] >= 'a' && name[0] <= 'z' && name[1] == '\0') {
        return (mm_key)(MM_KEY_A + name[0] - 'a');
    }
    if (code >= GLFW_KEY_A && code <= GLFW_KEY_Z) {
        return (mm_key)(MM_KEY_A + code - GLFW_KEY_A);
    }
    if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) {
        return (mm_key)(MM_KEY_0 + code - GLFW_KEY_0);
    }
    if (code >= GLFW_KEY_KP_0 && code <= GLFW_KEY_KP_9) {
        return (mm_key)(MM_KEY_0 + code - GLFW_KEY_KP_0);
    }
    return MM_KEY_COUNT;
}

/* Of twin keys, only the first press and the last release count. */
static mm_key program_key(GLFWwindow *handle, int code) {
    for (size_t i = 0; i < MM_COUNT_OF(NAMED_KEYS); i++) {
        if (code == NAMED_KEYS[i].code || code == NAMED_KEYS[i].twin) {
            const int other = NAMED_KEYS[i].code + NAMED_KEYS[i].twin - code;
            const bool other_is_held = other != code && glfwGetKey(handle, other) == GLFW_PRESS;
            return other_is_held ? MM_KEY_COUNT : NAMED_KEYS[i].key;
        }
    }
    return typing_key(code);
}

/* ---- Callbacks. Polling would miss a tap that falls between two frames. ---- */

/* Moves and repeats must not pile up behind slow frames. */
static bool merge_event(mm_window_event *last, const mm_window_event *event) {
    if (last->kind != event->kind) {
        return false;
    }
    if (event->kind == MM_WINDOW_POINTER) {
        last->pixel = event->pixel;
    } else if (event->kind == MM_WINDOW_MOTION) {
        last->pixel = mm_pixel_moved(last->pixel, event->pixel.x, event->pixel.y);
    }
    return event->kind == MM_WINDOW_POINTER || event->kind == MM_WINDOW_MOTION || event->repeats;
}

static void add_event(GLFWwindow *handle, mm_window_event event) {
    mm_window *window = glfwGetWindowUserPointer(handle);
    if (window->events.count == 0 ||
        !merge_event(&window->events.items[window->events.count - 1], &event)) {
        (void)mm_array_push(&window->events, event);
    }
}

static mm_window_event press_event(mm_window_event_kind kind, int code, mm_key key, int action,
                                   int modifiers) {
    return (mm_window_event){.kind = kind,
                             .code = code,
                             .key = key,
                             .down = action != GLFW_RELEASE,
                             .repeats = action == GLFW_REPEAT,
                             .shift = (modifiers & GLFW_MOD_SHIFT) != 0,
                             .ctrl = (modifiers & GLFW_MOD_CONTROL) != 0};
}

static void on_key(GLFWwindow *handle, int code, int scancode, int action, int modifiers) {
    (void)scancode;
    if (code != GLFW_KEY_UNKNOWN) {
        const mm_key key = program_key(handle, code);
        add_event(handle, press_event(MM_WINDOW_KEY, code, key, action, modifiers));
    }
}

static void on_character(GLFWwindow *handle, unsigned character) {
    add_event(handle, (mm_window_event){.kind = MM_WINDOW_CHARACTER, .code = (int)character});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        const mm_key key = (mm_key)(MM_KEY_MOUSE1 + button);
        add_event(handle, press_event(MM_WINDOW_BUTTON, button, key, action, modifiers));
    }
}

/* The pointer is measured in the window's units, which need not be pixels. */
static void add_pointer(GLFWwindow *handle, double x, double y) {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(handle, &width, &height);
    if (width > 0 && height > 0) {
        const mm_screen screen = mm_window_screen(glfwGetWindowUserPointer(handle));
        const mm_pixel pixel = {(float)(x * screen.width / width),
                                (float)(y * screen.height / height)};
        add_event(handle, (mm_window_event){.kind = MM_WINDOW_POINTER, .pixel = pixel});
    }
}

static void on_pointer(GLFWwindow *handle, double x, double y) {
    mm_window *window = glfwGetWindowUserPointer(handle);
    if (!window->has_captured) {
        add_pointer(handle, x, y);
    } else if (window->knows_pointer) {
        const mm_pixel motion = {(float)(x - window->pointer_x), (float)(y - window->pointer_y)};
        add_event(handle, (mm_window_event){.kind = MM_WINDOW_MOTION, .pixel = motion});
    }
    window->pointer_x = x;
    window->pointer_y = y;
    window->knows_pointer = true;
}

static void on_enter(GLFWwindow *handle, int entered) {
    mm_window *window = glfwGetWindowUserPointer(handle);
    window->knows_pointer = false; /* capturing may drag the pointer in, which is no motion */
    if (!entered) {
        add_event(handle, (mm_window_event){.kind = MM_WINDOW_LEAVE});
    }
}

static void on_wheel(GLFWwindow *handle, double right, double up) {
    add_event(handle,
              (mm_window_event){.kind = MM_WINDOW_WHEEL, .pixel = {(float)right, (float)up}});
}

static void on_focus(GLFWwindow *handle, int focused) {
    add_event(handle, (mm_window_event){.kind = focused ? MM_WINDOW_DAMAGE : MM_WINDOW_BLUR});
}

static void on_damage(GLFWwindow *handle) {
    add_event(handle, (mm_window_event){.kind = MM_WINDOW_DAMAGE});
}

static void add_callbacks(mm_window *window) {
    glfwSetWindowUserPointer(window->handle, window);
    glfwSetKeyCallback(window->handle, on_key);
    glfwSetCharCallback(window->handle, on_character);
    glfwSetMouseButtonCallback(window->handle, on_button);
    glfwSetCursorPosCallback(window->handle, on_pointer);
    glfwSetCursorEnterCallback(window->handle, on_enter);
    glfwSetScrollCallback(window->handle, on_wheel);
    glfwSetWindowFocusCallback(window->handle, on_focus);
    glfwSetWindowRefreshCallback(window->handle, on_damage);
}

/* ---- The window ---- */

static mm_window *fail(mm_window *window, const char *what, mm_report *report) {
    const char *cause = NULL;
    glfwGetError(&cause);
    mm_report_error(report, NULL, "%s (%s)", what, cause ? cause : "no cause is known");
    mm_window_close(window);
    return NULL;
}

static GLFWwindow *create(const char *title, int width, int height) {
    mm_glfw_hint_opengl();
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "motionmachine");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "motionmachine");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "motionmachine");
#endif
    return glfwCreateWindow(width > 0 ? width : USUAL_WIDTH, height > 0 ? height : USUAL_HEIGHT,
                            title, NULL, NULL);
}

/* From 3.4, one GLFW serves X11 and Wayland, and chooses when it starts. */
static bool is_on_wayland(void) {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return strstr(glfwGetVersionString(), "Wayland") != NULL;
#endif
}

static double refresh_period(void) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    const int rate = mode ? mode->refreshRate : 0;
    return 1.0 / (rate > USUAL_REFRESH_RATE ? rate : USUAL_REFRESH_RATE);
}

mm_window *mm_window_open(const char *title, int width, int height, mm_report *report) {
    mm_window *window = calloc(1, sizeof *window);
    if (!window) {
        mm_report_no_memory(report);
        return NULL;
    }
    if (!glfwInit()) {
        return fail(window, "there is no display to open a window on", report);
    }
    window->handle = create(title, width, height);
    if (!window->handle) {
        return fail(window, "the display gives no window with OpenGL 3.3", report);
    }
    window->title = title;
    window->period = refresh_period();
    add_callbacks(window);
    glfwMakeContextCurrent(window->handle);
    /* Wayland gives a hidden window no refreshes, so a swap that waited for one would never end. It
     * does not tear either way, and the viewer paces itself. */
    glfwSwapInterval(is_on_wayland() ? 0 : 1);
    return window;
}

void mm_window_close(mm_window *window) {
    if (window) {
        mm_glfw_end();
        mm_buffer_free(&window->shown_title);
        free(window->events.items);
        free(window);
    }
}

mm_screen mm_window_screen(const mm_window *window) {
    mm_screen screen = {0};
    glfwGetWindowContentScale(window->handle, &screen.density, NULL);
    screen.density = fminf(fmaxf(screen.density, 1), 4);
    glfwGetFramebufferSize(window->handle, &screen.width, &screen.height);
    if (screen.width <= 0 || screen.height <= 0 ||
        glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED)) {
        screen.width = screen.height = 0;
    }
    return screen;
}

bool mm_window_should_close(const mm_window *window) {
    return glfwWindowShouldClose(window->handle);
}

double mm_window_period(const mm_window *window) {
    return window->period;
}

void mm_window_wait(double seconds) {
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

const mm_window_event *mm_window_peek(const mm_window *window, size_t place) {
    place += window->next_event;
    return place < window->events.count ? &window->events.items[place] : NULL;
}

bool mm_window_next_event(mm_window *window, mm_window_event *event) {
    if (!mm_window_peek(window, 0)) {
        return false;
    }
    *event = window->events.items[window->next_event++];
    if (window->next_event == window->events.count) {
        window->next_event = window->events.count = 0;
    }
    return true;
}

void mm_window_capture(mm_window *window, bool captures) {
    if (captures == window->has_captured ||
        (captures && !glfwGetWindowAttrib(window->handle, GLFW_FOCUSED))) {
        return;
    }
    window->has_captured = captures;
    glfwSetInputMode(window->handle, GLFW_CURSOR,
                     captures ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(window->handle, &window->pointer_x, &window->pointer_y);
    window->knows_pointer = true;
}

bool mm_window_has_captured(const mm_window *window) {
    return window->has_captured;
}

void mm_window_set_status(mm_window *window, const char *status) {
    mm_buffer title = {0};
    if (*status != '\0') {
        mm_buffer_printf(&title, "%s (%s)", window->title, status);
    }
    if (strcmp(mm_buffer_text(&title), mm_buffer_text(&window->shown_title)) != 0) {
        glfwSetWindowTitle(window->handle, title.size > 0 ? title.bytes : window->title);
    }
    mm_buffer_free(&window->shown_title);
    window->shown_title = title;
}

void mm_window_copy_text(mm_window *window, const char *text) {
    glfwSetClipboardString(window->handle, text);
}

void mm_window_swap(mm_window *window) {
    glfwSwapBuffers(window->handle);
}
