/* Feeds Dear ImGui its input. Its GLFW back end is not used, since the viewer decides who gets each
 * event. Up to 1.86 input is state that a back end writes; from 1.87 it is a queue of events. */
#include "render/viewer/desktop/gui.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>

#define HAS_EVENT_QUEUE (IMGUI_VERSION_NUM >= 18700)

namespace {

/* All that typing a number needs. */
const struct {
    int code;
    ImGuiKey key;
} EDITING_KEYS[] = {{GLFW_KEY_LEFT, ImGuiKey_LeftArrow}, {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                    {GLFW_KEY_HOME, ImGuiKey_Home},      {GLFW_KEY_END, ImGuiKey_End},
                    {GLFW_KEY_DELETE, ImGuiKey_Delete},  {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                    {GLFW_KEY_ENTER, ImGuiKey_Enter},    {GLFW_KEY_KP_ENTER, ImGuiKey_Enter},
                    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},  {GLFW_KEY_A, ImGuiKey_A}};

void set_key(ImGuiIO &io, ImGuiKey key, bool down) {
#if HAS_EVENT_QUEUE
    io.AddKeyEvent(key, down);
#else
    io.KeyMap[key] = key;
    io.KeysDown[key] = down;
#endif
}

void set_ctrl(ImGuiIO &io, bool down) {
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, down);
#elif HAS_EVENT_QUEUE
    io.AddKeyEvent(ImGuiKey_ModCtrl, down);
#else
    io.KeyCtrl = down;
#endif
}

} // namespace

void mm_gui_move_pointer(mm_pixel to) {
#if HAS_EVENT_QUEUE
    ImGui::GetIO().AddMousePosEvent(to.x, to.y);
#else
    ImGui::GetIO().MousePos = {to.x, to.y};
#endif
}

void mm_gui_hide_pointer(void) {
    mm_gui_move_pointer({-FLT_MAX, -FLT_MAX});
}

void mm_gui_set_button(int button, bool down) {
#if HAS_EVENT_QUEUE
    ImGui::GetIO().AddMouseButtonEvent(button, down);
#else
    ImGui::GetIO().MouseDown[button] = down;
#endif
}

void mm_gui_turn_wheel(float right, float up) {
#if HAS_EVENT_QUEUE
    ImGui::GetIO().AddMouseWheelEvent(right, up);
#else
    ImGui::GetIO().MouseWheelH += right;
    ImGui::GetIO().MouseWheel += up;
#endif
}

void mm_gui_set_key(int glfw_key, bool down) {
    if (glfw_key == GLFW_KEY_LEFT_CONTROL || glfw_key == GLFW_KEY_RIGHT_CONTROL) {
        set_ctrl(ImGui::GetIO(), down);
    }
    for (const auto &entry : EDITING_KEYS) {
        if (entry.code == glfw_key) {
            set_key(ImGui::GetIO(), entry.key, down);
        }
    }
}

void mm_gui_type(uint32_t character) {
    ImGui::GetIO().AddInputCharacter(character);
}

bool mm_gui_covers(mm_pixel pixel) {
    for (const ImGuiWindow *window : ImGui::GetCurrentContext()->Windows) {
        if (window->Active && !(window->Flags & ImGuiWindowFlags_NoMouseInputs) &&
            window->OuterRectClipped.Contains(ImVec2(pixel.x, pixel.y))) {
            return true;
        }
    }
    return false;
}

bool mm_gui_is_typing(void) {
    return ImGui::TempInputIsActive(ImGui::GetActiveID()) && ImGui::GetActiveID() != 0;
}

void mm_gui_stop_typing(void) {
    ImGui::ClearActiveID();
}
