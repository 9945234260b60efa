/* Makes a build of `mm` tell the tests where its controls and words are. The linker sends the
 * panels' calls of gui.h through here. After each frame, the file "controls" in the current folder
 * lists what has held still since the frame before, one to a line, with tabs between: its panel,
 * whether it is text, its x, y, width and height, and its name. The digits in a name may change, as
 * a clock's do in every frame. */
#include "render/viewer/desktop/gui.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Control {
    std::string place;
    std::string name;

    std::string without_digits() const {
        std::string letters = name;
        std::replace_if(
            letters.begin(), letters.end(), [](char c) { return c >= '0' && c <= '9'; }, '0');
        return place + letters;
    }
};

std::vector<Control> listed;
std::set<std::string> listed_before;

void list(bool is_text, ImRect box, std::string name) {
    const ImGuiWindow *window = ImGui::GetCurrentWindowRead();
    box.ClipWithFull(window->ClipRect);
    if (box.GetWidth() > 0 && box.GetHeight() > 0) {
        std::replace(name.begin(), name.end(), '\n', ' ');
        std::ostringstream place;
        place << window->RootWindow->Name << '\t' << is_text << '\t' << box.Min.x << '\t'
              << box.Min.y << '\t' << box.GetWidth() << '\t' << box.GetHeight() << '\t';
        listed.push_back({place.str(), name});
    }
}

ImRect last_item() {
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

} // namespace

#define WRAP(function) extern "C" decltype(function) __real_##function, __wrap_##function

WRAP(mm_gui_button);
WRAP(mm_gui_checkbox);
WRAP(mm_gui_slider);
WRAP(mm_gui_take_area);
WRAP(mm_gui_text);
WRAP(mm_gui_heading);
WRAP(mm_gui_label);
WRAP(mm_gui_end);

/* A label that is too long for its button makes the box longer, and so is found to overlap. */
bool __wrap_mm_gui_button(const char *label, float width, bool is_lit) {
    const bool clicked = __real_mm_gui_button(label, width, is_lit);
    ImRect box = last_item();
    box.Max.x = ImMax(box.Max.x, box.Min.x + ImGui::CalcTextSize(label, nullptr, true).x);
    list(true, box, {label, ImGui::FindRenderedTextEnd(label)});
    return clicked;
}

bool __wrap_mm_gui_checkbox(const char *label, bool *on) {
    const bool clicked = __real_mm_gui_checkbox(label, on);
    list(true, last_item(), label);
    return clicked;
}

bool __wrap_mm_gui_slider(double *value, double low, double high, float width, bool *typed) {
    const bool changed = __real_mm_gui_slider(value, low, high, width, typed);
    list(true, last_item(), "slider");
    return changed;
}

mm_gui_area __wrap_mm_gui_take_area(const char *id, float width, float height) {
    const mm_gui_area area = __real_mm_gui_take_area(id, width, height);
    list(false, last_item(), id);
    return area;
}

void __wrap_mm_gui_text(mm_rgba color, const char *text) {
    __real_mm_gui_text(color, text);
    list(true, last_item(), text);
}

void __wrap_mm_gui_heading(const char *text) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    __real_mm_gui_heading(text);
    list(true, {corner, ImGui::GetItemRectMax()}, text);
}

void __wrap_mm_gui_label(mm_pixel corner, mm_rgba color, const char *text, size_t size) {
    __real_mm_gui_label(corner, color, text, size);
    list(true,
         {corner.x, corner.y, corner.x + mm_gui_text_width(text, size), corner.y + mm_gui_em()},
         {text, size});
}

void __wrap_mm_gui_end(void) {
    __real_mm_gui_end();
    std::ofstream file("controls.new");
    std::set<std::string> listed_now;
    for (const Control &control : listed) {
        if (listed_before.count(control.without_digits()) > 0) {
            file << control.place << control.name << '\n';
        }
        listed_now.insert(control.without_digits());
    }
    file.close();
    std::rename("controls.new", "controls");
    listed_before = listed_now;
    listed.clear();
}
