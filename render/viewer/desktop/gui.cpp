/* Dear ImGui's style, fonts, containers and widgets. It serves versions 1.86 to 1.92. */
#include "render/viewer/desktop/gui.h"

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <cstdlib>
#include <cstring>

struct mm_gui {
    mm_gui_font fonts[2]; /* plain, then fixed */
    float em;             /* that they were rasterised for */
};

namespace {

const ImGuiWindowFlags FIXED_IN_PLACE = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                        ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                                        ImGuiWindowFlags_NoFocusOnAppearing;

ImU32 packed(mm_rgba color) {
    return IM_COL32(color >> 24, (color >> 16) & 0xff, (color >> 8) & 0xff, color & 0xff);
}

ImVec2 vec(mm_pixel pixel) {
    return {pixel.x, pixel.y};
}

void set_style(float scale) {
    const struct {
        ImGuiCol part;
        mm_rgba color;
    } colors[] = {{ImGuiCol_Border, 0x363b47ffU},
                  {ImGuiCol_Text, MM_COLOR_TEXT},
                  {ImGuiCol_WindowBg, MM_COLOR_PANEL},
                  {ImGuiCol_ChildBg, MM_COLOR_WELL},
                  {ImGuiCol_PopupBg, 0x30353fffU},
                  {ImGuiCol_Separator, MM_COLOR_FAINT},
                  {ImGuiCol_ScrollbarBg, 0},
                  {ImGuiCol_FrameBg, 0x2e333dffU},
                  {ImGuiCol_FrameBgHovered, 0x3a414effU},
                  {ImGuiCol_FrameBgActive, 0x3a414effU},
                  {ImGuiCol_Button, 0x2e333dffU},
                  {ImGuiCol_ButtonHovered, 0x3f4a5dffU},
                  {ImGuiCol_ButtonActive, 0x3d6da6ffU},
                  {ImGuiCol_CheckMark, MM_COLOR_ACCENT},
                  {ImGuiCol_SliderGrab, 0x3d6da6ffU},
                  {ImGuiCol_SliderGrabActive, 0x4a8ad4ffU}};
    ImGuiStyle style;
    for (const auto &entry : colors) {
        style.Colors[entry.part] = ImColor(packed(entry.color));
    }
    style.WindowPadding = {10, 8};
    style.ItemSpacing = {6, 5};
    style.ChildBorderSize = style.PopupBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.PopupRounding = 3;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};
    ImGui::GetStyle() = style;
}

void rasterise_fonts(const mm_gui *gui, float size) {
    /* Latin with its accents, Greek, Cyrillic, punctuation, arrows, and shapes such as ▶. */
    static const ImWchar ranges[] = {0x20,   0x24f,  0x370,  0x45f,  0x1e00, 0x1eff, 0x2010, 0x209f,
                                     0x20ac, 0x20ac, 0x2190, 0x2265, 0x25a0, 0x25cf, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = size < 30 ? 2 : 1;
    config.RasterizerMultiply = 1.15F;
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    atlas->Clear();
    for (const mm_gui_font &font : gui->fonts) {
        atlas->AddFontFromMemoryTTF(const_cast<void *>(font.bytes), static_cast<int>(font.size),
                                    size, &config, ranges);
    }
#if IMGUI_VERSION_NUM < 19200
    ImGui_ImplOpenGL3_DestroyDeviceObjects(); /* the next frame makes the fonts' texture anew */
#endif
}

void begin_in_box(const char *id, mm_rect box, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos({box.x, box.y});
    ImGui::SetNextWindowSize({box.width, box.height});
    ImGui::Begin(id, nullptr, FIXED_IN_PLACE | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
    ImGui::PushTextWrapPos(0);
}

} // namespace

mm_gui *mm_gui_new(mm_gui_font plain, mm_gui_font fixed) {
    auto *gui = static_cast<mm_gui *>(malloc(sizeof(mm_gui)));
    if (!gui) {
        return nullptr;
    }
    *gui = {{plain, fixed}, 0};
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; /* a still window is not redrawn */
    io.ConfigMacOSXBehaviors = false;      /* Ctrl means Ctrl on every system */
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false; /* the viewer itself spreads events over frames */
#endif
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
        ImGui::DestroyContext();
        free(gui);
        return nullptr;
    }
    return gui;
}

void mm_gui_free(mm_gui *gui) {
    if (gui) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui::DestroyContext();
        free(gui);
    }
}

void mm_gui_begin(mm_gui *gui, const mm_screen *screen, double seconds_passed) {
    if (gui->em != mm_screen_em(screen)) {
        gui->em = mm_screen_em(screen);
        set_style(gui->em / MM_USUAL_EM);
        rasterise_fonts(gui, gui->em);
    }
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(screen->width), static_cast<float>(screen->height)};
    /* A long frame must not make a tapped key repeat. */
    io.DeltaTime = ImClamp(static_cast<float>(seconds_passed), 1e-4F, 0.05F);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void mm_gui_end(void) {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

float mm_gui_em(void) {
    return ImGui::GetFontSize();
}

float mm_gui_row_height(void) {
    return IM_ROUND(1.2F * mm_gui_em());
}

float mm_gui_gap(void) {
    return ImGui::GetStyle().ItemSpacing.x;
}

float mm_gui_text_width(const char *text, size_t size) {
    return ImGui::GetFont()->CalcTextSizeA(mm_gui_em(), FLT_MAX, 0, text, text + size).x;
}

void mm_gui_begin_panel(const char *id, mm_rect box) {
    begin_in_box(id, box, 0);
}

void mm_gui_begin_card(const char *id, mm_rect within, mm_pixel share) {
    ImGui::SetNextWindowPos(vec(mm_rect_pixel(within, share.x, share.y)), 0, vec(share));
    ImGui::SetNextWindowSizeConstraints({0, 0}, {within.width, within.height});
    ImGui::SetNextWindowBgAlpha(0.96F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, mm_gui_em() / 3);
    ImGui::Begin(id, nullptr,
                 FIXED_IN_PLACE | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    ImGui::PushTextWrapPos(ImMax(within.width - mm_gui_em(), 1.0F));
}

void mm_gui_begin_overlay(mm_rect box) {
    begin_in_box("gizmos", box, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs);
}

void mm_gui_end_panel(void) {
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void mm_gui_push_id(size_t id) {
    ImGui::PushID(static_cast<int>(id));
}

void mm_gui_pop_id(void) {
    ImGui::PopID();
}

void mm_gui_use_fixed_font(bool fixed) {
    if (fixed) {
#if IMGUI_VERSION_NUM < 19200
        ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
#else
        ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1], 0);
#endif
    } else {
        ImGui::PopFont();
    }
}

void mm_gui_same_line(float x) {
    ImGui::SameLine(x);
}

mm_rect mm_gui_room(void) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::GetContentRegionAvail();
    return {corner.x, corner.y, size.x, size.y};
}

float mm_gui_panel_right(void) {
    return ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
}

void mm_gui_text(mm_rgba color, const char *text) {
    mm_gui_sized_text(color, text, strlen(text));
}

void mm_gui_sized_text(mm_rgba color, const char *text, size_t size) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextUnformatted(text, text + size);
    ImGui::PopStyleColor();
}

void mm_gui_heading(const char *text) {
    if (ImGui::GetCursorPosY() > mm_gui_em()) {
        ImGui::Spacing();
    }
    mm_gui_text(MM_COLOR_ACCENT, text);
    ImGui::Separator();
}

void mm_gui_tooltip(const char *text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::SetTooltip("%s", text);
    }
}

bool mm_gui_button(const char *label, float width, bool is_lit) {
    const ImVec4 *colors = ImGui::GetStyle().Colors;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          colors[is_lit ? ImGuiCol_ButtonActive : ImGuiCol_Button]);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          colors[is_lit ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered]);
    const bool clicked = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(2);
    return clicked;
}

bool mm_gui_checkbox(const char *label, bool *on) {
    return ImGui::Checkbox(label, on);
}

bool mm_gui_slider(double *value, double low, double high, float width, bool *typed) {
    low = ImClamp(low, -DBL_MAX / 2, DBL_MAX / 2); /* the library aborts on wider ends */
    high = ImClamp(high, -DBL_MAX / 2, DBL_MAX / 2);
    ImGui::SetNextItemWidth(width);
    const bool changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, value, &low, &high,
                                             "%.9g", ImGuiSliderFlags_NoRoundToFormat);
    *typed = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    return changed;
}

mm_gui_area mm_gui_take_area(const char *id, float width, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = {ImMax(width, 1.0F), ImMax(height, 1.0F)};
    const bool clicked = ImGui::InvisibleButton(id, size);
    return {{corner.x, corner.y, size.x, size.y},
            {ImGui::GetMousePos().x, ImGui::GetMousePos().y},
            ImGui::IsItemHovered(),
            ImGui::IsItemActive(),
            clicked};
}

void mm_gui_show_list(const mm_gui_list *list) {
    const float row_height = mm_gui_row_height();
    const float height =
        list->height > 0 ? list->height : ImMax(mm_gui_room().height, 5 * row_height);
    ImGui::SetNextWindowContentSize(
        {list->content_width, static_cast<float>(list->count) * row_height});
    ImGui::BeginChild(list->id, {0, height}, {},
                      list->content_width > 0 ? ImGuiWindowFlags_HorizontalScrollbar : 0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
    if (list->reveals) {
        const float top = static_cast<float>(list->revealed) * row_height;
        const float in_view = top - ImGui::GetScrollY();
        if (in_view < row_height || in_view > height - 3 * row_height) {
            ImGui::SetScrollY(ImMax(top - height / 3, 0.0F));
        }
    }
    const float width = ImMax(list->content_width, ImGui::GetWindowWidth());
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(list->count), row_height);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; row++) {
            ImGui::PushID(row);
            const mm_gui_area area = mm_gui_take_area("row", width, row_height);
            list->paint_row(static_cast<size_t>(row), &area, list->user);
            ImGui::PopID();
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void mm_gui_line(mm_pixel from, mm_pixel to, mm_rgba color, float thickness) {
    ImGui::GetWindowDrawList()->AddLine(vec(from), vec(to), packed(color), thickness);
}

void mm_gui_fill(mm_rect box, mm_rgba color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled({box.x, box.y}, vec(mm_rect_pixel(box, 1, 1)),
                                              packed(color), rounding);
}

void mm_gui_triangle(mm_pixel a, mm_pixel b, mm_pixel c, mm_rgba color) {
    /* Its edges are smoothed rightly only if it runs clockwise. */
    const bool is_clockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
    ImGui::GetWindowDrawList()->AddTriangleFilled(vec(a), vec(is_clockwise ? b : c),
                                                  vec(is_clockwise ? c : b), packed(color));
}

void mm_gui_disc(mm_pixel centre, float radius, mm_rgba color) {
    ImGui::GetWindowDrawList()->AddCircleFilled(vec(centre), radius, packed(color));
}

void mm_gui_label(mm_pixel top_left, mm_rgba color, const char *text, size_t size) {
    ImGui::GetWindowDrawList()->AddText(vec(top_left), packed(color), text, text + size);
}
