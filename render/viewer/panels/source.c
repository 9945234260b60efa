/* The debugger's buttons, the source with its current line, and the chain of calls. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"

#include <string.h>

enum {
    CHAIN_ROWS = 5
};

#define COLOR_COMMENT 0x7d8696ffU
#define COLOR_STRING 0xa5d98bffU
#define COLOR_WORD 0x7ab8ffffU

static void show_buttons(mm_studio *studio) {
    const float width = floorf((mm_gui_room().width - 3 * mm_gui_gap()) / 4);
    mm_show_action(studio, MM_ACTION_BACK_INTO, "↑ Back", width);
    mm_gui_same_line(0);
    mm_show_action(studio, MM_ACTION_INTO, "↓ Into", width);
    mm_gui_same_line(0);
    mm_show_action(studio, MM_ACTION_OVER, "Over", width);
    mm_gui_same_line(0);
    if (mm_gui_button("Out", width, false)) {
        mm_studio_debug(studio, (mm_move){.kind = MM_MOVE_OUT});
    }
    mm_gui_tooltip("to the instruction after this def or loop");
}

static void show_phases(mm_studio *studio) {
    const char *labels[MM_PHASE_COUNT];
    for (mm_phase phase = 0; phase < MM_PHASE_COUNT; phase++) {
        labels[phase] = mm_phase_name(phase);
    }
    const size_t clicked = mm_show_tabs(labels, MM_PHASE_COUNT, studio->debugger.stepper.phase);
    if (clicked < MM_PHASE_COUNT) {
        mm_studio_debug(studio, (mm_move){.kind = MM_MOVE_TO_PHASE, .number = clicked});
    }
}

static void show_progress(mm_studio *studio) {
    const mm_stepper *stepper = &studio->debugger.stepper;
    const float em = mm_gui_em();
    const mm_gui_area area = mm_gui_take_area("steps", mm_gui_room().width, 1.4F * em);
    const mm_rect box = area.box;
    mm_gui_tooltip("Drag to move through the frame");
    if (area.held) {
        const double share = fmax(0, fmin(mm_rect_share(box, area.pointer).x, 1));
        const size_t step = (size_t)round(share * (double)(stepper->count - 1));
        if (step != stepper->index) {
            mm_studio_debug(studio, (mm_move){.kind = MM_MOVE_TO_STEP, .number = step});
        }
    }
    const float done = (float)(stepper->index + 1) / (float)stepper->count;
    mm_gui_fill(box, MM_COLOR_WELL, em / 5);
    mm_gui_fill((mm_rect){box.x, box.y, box.width * done, box.height},
                mm_color_faded(MM_COLOR_ACCENT, 0.35F), em / 5);
    mm_paint_text(box, box.x + box.width / 2, 0.5F, MM_COLOR_TEXT,
                  mm_phrase_of("step %zu of %zu", stepper->index + 1, stepper->count).text);
}

/* ---- The source ---- */

static bool is_letter(char character) {
    return (character | ' ') >= 'a' && (character | ' ') <= 'z';
}

/* How long the piece at the start of `text` is, and its colour. */
static size_t next_piece(const char *text, size_t size, bool starts_line, mm_rgba *color) {
    size_t end = 1;
    if (*text == '#' || *text == ';' || (size > 1 && text[0] == '/' && text[1] == '/')) {
        *color = COLOR_COMMENT;
        return size;
    }
    if (*text == '"') {
        while (end < size && text[end] != '"') {
            end += text[end] == '\\' ? 2 : 1;
        }
        *color = COLOR_STRING;
        return end < size ? end + 1 : size;
    }
    const bool is_word = starts_line && is_letter(*text);
    while (end < size && !strchr(is_word ? "#;/\" \t(," : "#;/\"", text[end])) {
        end++;
    }
    *color = is_word ? COLOR_WORD : MM_COLOR_TEXT;
    return end;
}

static void paint_code(mm_pixel corner, const char *text, size_t size) {
    const size_t indent = strspn(text, " \t");
    for (size_t at = indent; at < size;) {
        mm_rgba color = 0;
        const size_t piece = next_piece(text + at, size - at, at == indent, &color);
        mm_gui_label(mm_pixel_moved(corner, mm_gui_text_width(text, at), 0), color, text + at,
                     piece);
        at += piece;
    }
}

static float gutter_width(const mm_listing *listing) {
    const mm_phrase last = mm_phrase_of("%zu  ", listing->starts.count);
    return mm_gui_text_width(last.text, strlen(last.text));
}

static void paint_line(size_t index, const mm_gui_area *row, void *user) {
    mm_studio *studio = user;
    const mm_listing *listing = &studio->debugger.listing;
    const mm_place line = {listing->focus.source, (uint32_t)index + 1, 0};
    const bool is_current =
        mm_is_on_line(studio->session.program, studio->debugger.stepper.pc, line);
    const mm_rect box = row->box;
    const float em = mm_gui_em();
    if (row->clicked) {
        mm_studio_debug(studio, (mm_move){.kind = MM_MOVE_TO_LINE, .place = line});
    }
    mm_paint_row(row, is_current);
    if (is_current) {
        mm_gui_fill((mm_rect){box.x, box.y, em / 5, box.height}, MM_COLOR_HIGHLIGHT, 0);
    } else if (mm_debugger_is_inside(&studio->debugger, studio->session.program, line)) {
        mm_gui_fill(box, mm_color_faded(MM_COLOR_ACCENT, 0.16F), 0);
    }
    const float code = box.x + gutter_width(listing) + em / 4;
    mm_paint_text(box, code - 0.7F * em, 1,
                  is_current ? MM_COLOR_HIGHLIGHT : mm_color_faded(MM_COLOR_DIM, 0.6F),
                  mm_phrase_of("%zu", index + 1).text);
    size_t size = 0;
    const char *text = mm_listing_line(listing, index, &size);
    paint_code((mm_pixel){code, box.y + (box.height - em) / 2}, text, size);
    if (code + mm_gui_text_width(text, size) > mm_gui_panel_right() - em) {
        mm_gui_tooltip(mm_phrase_of("%.*s", (int)size, text).text);
    }
}

static void show_listing(mm_studio *studio, float height) {
    mm_listing *listing = &studio->debugger.listing;
    if (!listing->source->text) {
        mm_gui_text(MM_COLOR_DIM, "This file was assembled without its source.");
        return;
    }
    mm_gui_use_fixed_font(true);
    const float text_width = mm_gui_text_width("m", 1) * (float)(listing->widest + 2);
    mm_gui_show_list(&(mm_gui_list){.id = "lines",
                                    .height = height,
                                    .content_width = gutter_width(listing) + text_width,
                                    .count = listing->starts.count,
                                    .reveals = listing->reveals,
                                    .revealed = listing->focus.line - 1,
                                    .paint_row = paint_line,
                                    .user = studio});
    mm_gui_use_fixed_font(false);
    listing->reveals = false;
}

/* ---- The chain of calls: the step itself, then each call and loop around it ---- */

static void paint_call(size_t index, const mm_gui_area *row, void *user) {
    mm_studio *studio = user;
    const mm_program *program = studio->session.program;
    const mm_call_description call = mm_describe_call(&studio->debugger.stepper, program, index);
    const mm_rect box = row->box;
    const float em = mm_gui_em();
    if (row->clicked) {
        mm_listing_focus(&studio->debugger.listing, program, program->places.items[call.pc]);
    }
    mm_paint_row(row, false);
    mm_paint_text(box, box.x + em / 2, 0, index == 0 ? MM_COLOR_HIGHLIGHT : MM_COLOR_TEXT,
                  call.name.text);
    mm_paint_text(box, box.x + box.width - em, 1, MM_COLOR_DIM,
                  mm_phrase_place(program, call.pc).text);
}

void mm_panel_source(mm_studio *studio) {
    if (mm_session_is_game(&studio->session)) {
        show_phases(studio);
    }
    if (studio->debugger.is_stale) {
        mm_gui_text(MM_COLOR_DIM, "Working…");
        return;
    }
    if (!mm_studio_has_step(studio)) {
        mm_gui_text(MM_COLOR_DIM, studio->session.program
                                      ? "There is no instruction to step through here."
                                      : "This scene is drawn from C, so it has no source to show.");
        return;
    }
    show_buttons(studio);
    show_progress(studio);
    mm_gui_text(MM_COLOR_DIM, studio->debugger.listing.source->name);
    const float chain_height = CHAIN_ROWS * mm_gui_row_height();
    show_listing(studio, mm_gui_room().height - chain_height - 2.6F * mm_gui_em());
    const unsigned long long actor = studio->debugger.stepper.actor;
    mm_gui_heading(actor != 0 ? mm_phrase_of("Chain of calls, for actor %llu", actor).text
                              : "Chain of calls");
    mm_gui_show_list(&(mm_gui_list){.id = "chain",
                                    .height = mm_gui_room().height,
                                    .count = studio->debugger.stepper.path.count + 1,
                                    .paint_row = paint_call,
                                    .user = studio});
}
