#include "view/ui.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <cfloat>

#include "view/font.h"

static const float LINE = 15; // the height of text on an ordinary screen, in pixels
static const ImU32 MARK = IM_COL32(230, 80, 20, 255);

// Newer releases take keys as events, and from 1.91.5 have no table of keys to write to.
#define HAS_KEY_EVENTS (IMGUI_VERSION_NUM >= 18900)

// The keys that edit a number, with GLFW's codes.
static const struct {
    ImGuiKey key;
    int code;
} KEYS[] = {
    {ImGuiKey_Tab, GLFW_KEY_TAB},
    {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
    {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
    {ImGuiKey_Home, GLFW_KEY_HOME},
    {ImGuiKey_End, GLFW_KEY_END},
    {ImGuiKey_Delete, GLFW_KEY_DELETE},
    {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
    {ImGuiKey_Enter, GLFW_KEY_ENTER},
    {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
    {ImGuiKey_A, GLFW_KEY_A},
#if HAS_KEY_EVENTS
    {ImGuiKey_KeypadEnter, GLFW_KEY_KP_ENTER},
#else
    {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
#endif
};

// Whether the left and the right Control and Shift keys are down.
static bool controls[2], shifts[2];

static float font_scale; // for which the font has been loaded, or 0

void ui_open() {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
#if !HAS_KEY_EVENTS
    for (const auto &known : KEYS) {
        io.KeyMap[known.key] = known.code;
    }
#endif
    controls[0] = controls[1] = shifts[0] = shifts[1] = false;
    font_scale = 0;
    ImGui_ImplOpenGL3_Init("#version 330");
}

void ui_close() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void ui_move(double x, double y) {
    ImGui::GetIO().MousePos = ImVec2(float(x), float(y));
}

void ui_button(int button, bool is_down) {
    ImGui::GetIO().MouseDown[button] = is_down;
}

void ui_wheel(double notches) {
    ImGui::GetIO().MouseWheel += float(notches);
}

void ui_key(int code, bool is_down) {
    ImGuiIO &io = ImGui::GetIO();
    if (code == GLFW_KEY_LEFT_CONTROL || code == GLFW_KEY_RIGHT_CONTROL) {
        controls[code == GLFW_KEY_RIGHT_CONTROL] = is_down;
    } else if (code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT) {
        shifts[code == GLFW_KEY_RIGHT_SHIFT] = is_down;
    }
#if HAS_KEY_EVENTS
    io.AddKeyEvent(ImGuiMod_Ctrl, controls[0] || controls[1]);
    io.AddKeyEvent(ImGuiMod_Shift, shifts[0] || shifts[1]);
#else
    io.KeyCtrl = controls[0] || controls[1];
    io.KeyShift = shifts[0] || shifts[1];
#endif
    for (const auto &known : KEYS) {
        if (known.code == code) {
#if HAS_KEY_EVENTS
            io.AddKeyEvent(known.key, is_down);
#else
            io.KeysDown[code] = is_down;
#endif
        }
    }
}

void ui_letter(unsigned letter) {
    ImGui::GetIO().AddInputCharacter(letter);
}

static void set_scale(float scale) {
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    if (scale == font_scale) {
        return;
    }
    font_scale = scale;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    fonts->Clear();
    fonts->AddFontFromMemoryTTF(const_cast<unsigned char *>(font_bytes), font_size, LINE * scale,
                                &config);
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    ImGui::StyleColorsLight(&style);
    style.FrameRounding = style.GrabRounding = 3;
    style.Colors[ImGuiCol_WindowBg] = ImVec4(0.91F, 0.92F, 0.94F, 0.95F);
    style.ScaleAllSizes(scale);
}

static void end_pane() {
    if (GImGui->CurrentWindowStack.Size > 1) {
        ImGui::PopItemWidth();
        ImGui::End();
    }
}

void ui_begin(int width, int height, float scale) {
    if (GImGui->WithinFrameScope) {
        end_pane();
        ImGui::EndFrame();
    }
    set_scale(scale);
    ImGui::GetIO().DisplaySize = ImVec2(float(width), float(height));
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

bool ui_wants_mouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_wants_keys() {
    return ImGui::GetIO().WantTextInput;
}

float ui_line_height() {
    return ImGui::GetFontSize();
}

void ui_end() {
    end_pane();
    ImGui::Render();
}

bool ui_has_frame() {
    return ImGui::GetDrawData() != nullptr;
}

void ui_draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void ui_pane(const char *title, float across, float down, float lines_wide, float most_share) {
    ImVec2 size = ImGui::GetIO().DisplaySize;
    float width = ImMin(lines_wide * ImGui::GetFontSize(), size.x);
    end_pane();
    ImGui::SetNextWindowPos(ImVec2(across * size.x, down * size.y), ImGuiCond_Always,
                            ImVec2(across, down));
    ImGui::SetNextWindowSizeConstraints(ImVec2(width, 0), ImVec2(width, most_share * size.y));
    ImGui::Begin(title, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PushItemWidth(0.48F * width);
}

bool ui_section(const char *title, bool is_open) {
    return ImGui::CollapsingHeader(title, is_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void ui_text(const char *text, bool is_alarm) {
    ImGui::PushStyleColor(ImGuiCol_Text, is_alarm ? IM_COL32(190, 20, 20, 255)
                                                  : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void ui_hint(const char *text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::SetTooltip("%s", text);
    }
}

void ui_same_line() {
    ImGui::SameLine();
}

bool ui_push_button(const char *label, bool is_lit) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(is_lit ? ImGuiCol_ButtonHovered : ImGuiCol_Button));
    bool is_pressed = ImGui::Button(label);
    ImGui::PopStyleColor();
    return is_pressed;
}

bool ui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(label, value);
}

// ImGui takes a logarithmic slider's smallest magnitude from the decimals of its format.
bool ui_slider(const char *label, double *values, int count, const double range[2],
               bool is_logarithmic) {
    ImGuiSliderFlags flags =
        ImGuiSliderFlags_NoRoundToFormat | (is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    return ImGui::SliderScalarN(label, ImGuiDataType_Double, values, count, &range[0], &range[1],
                                is_logarithmic ? "%.6g" : "%.3g", flags);
}

bool ui_color(const char *label, double values[3]) {
    float color[3] = {float(values[0]), float(values[1]), float(values[2])};
    bool has_changed = ImGui::ColorEdit3(label, color, ImGuiColorEditFlags_NoInputs);
    for (int k = 0; k < 3; k++) {
        values[k] = color[k];
    }
    return has_changed;
}

bool ui_choice(const char *label, int *index, const char *const *names, int count) {
    return ImGui::Combo(label, index, names, count, 16);
}

bool ui_is_held() {
    return ImGui::IsItemActive();
}

void ui_plot(const char *caption, const float *values, int count) {
    ImVec2 size(ImGui::GetContentRegionAvail().x, 3 * ImGui::GetFontSize());
    ImGui::PlotLines("##plot", values, count, 0, caption, FLT_MAX, FLT_MAX, size);
}

void ui_ring(double x, double y, double radius) {
    ImGui::GetBackgroundDrawList()->AddCircle(ImVec2(float(x), float(y)), float(radius), MARK, 48,
                                              ImGui::GetFontSize() / 8);
}

void ui_line(const double from[2], const double to[2]) {
    ImGui::GetBackgroundDrawList()->AddLine(ImVec2(float(from[0]), float(from[1])),
                                            ImVec2(float(to[0]), float(to[1])), MARK,
                                            ImGui::GetFontSize() / 10);
}
