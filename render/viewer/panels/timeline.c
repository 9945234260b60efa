/* The transport buttons, and the bar with its curves and keys. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"
#include "vm/base/number.h"

static const float EMS_FOR_SPEED =
    20; /* with the time; a narrower row leaves the speed to its keys */

static void show_transport(mm_studio *studio) {
    const mm_timeline *timeline = &studio->timeline;
    const float em = mm_gui_em();
    mm_show_action(studio, MM_ACTION_REWIND, "◂◂", 1.9F * em);
    mm_gui_same_line(0);
    mm_show_action(studio, MM_ACTION_FRAME_BACK, "◂", 1.9F * em);
    mm_gui_same_line(0);
    mm_show_action(studio, MM_ACTION_PLAY, timeline->playing ? "Pause###play" : "Play###play",
                   3.8F * em);
    mm_gui_same_line(0);
    mm_show_action(studio, MM_ACTION_FRAME_ON, "▸", 1.9F * em);
    mm_gui_same_line(0);
}

static void show_speed(mm_studio *studio) {
    mm_timeline *timeline = &studio->timeline;
    const float em = mm_gui_em();
    mm_show_action(studio, MM_ACTION_SLOWER, "−", 1.5F * em);
    mm_gui_same_line(0);
    const mm_rect speed = mm_gui_take_area("speed", 2.4F * em, 1.4F * em).box;
    mm_paint_text(speed, speed.x + speed.width / 2, 0.5F,
                  timeline->speed == 1 ? MM_COLOR_DIM : MM_COLOR_HIGHLIGHT,
                  mm_phrase_speed(timeline->speed).text);
    mm_gui_same_line(0);
    mm_show_action(studio, MM_ACTION_FASTER, "+", 1.5F * em);
    mm_gui_same_line(0);
    mm_gui_checkbox("Loop", &timeline->loops);
    mm_gui_same_line(0);
}

static void show_time(const mm_studio *studio) {
    const mm_session *session = &studio->session;
    const float em = mm_gui_em();
    const mm_rect box = mm_gui_take_area("time", mm_gui_room().width, 1.4F * em).box;
    const mm_phrase time = mm_phrase_of("t = %s", mm_number_fixed(session->time, 3).text);
    mm_gui_use_fixed_font(true);
    mm_paint_text(box, box.x + box.width, 1, MM_COLOR_TEXT, time.text);
    mm_gui_use_fixed_font(false);
    if (box.width > 22 * em && session->world && mm_player_is_replaying(session->world)) {
        mm_paint_text(box, box.x + em, 0, MM_COLOR_HIGHLIGHT, "Replay: a key takes over");
    }
}

static float x_of(mm_rect box, mm_time_span span, double time) {
    return box.x + (float)mm_time_span_share(span, time) * box.width;
}

static void paint_ruler(mm_rect bar, mm_rect ruler, mm_time_span span) {
    const float em = mm_gui_em();
    const double step = mm_time_span_ruler_step(span, bar.width / (4.5 * em));
    const double first = ceil(span.start / step - 1e-6);
    for (int i = 0; i <= (int)(span.length / step) + 1; i++) {
        const double time = (first + i) * step;
        const float x = roundf(x_of(bar, span, time));
        if (x <= bar.x + bar.width - 2 * em) {
            mm_gui_fill((mm_rect){x, bar.y, 1, bar.height}, MM_COLOR_FAINT, 0);
            mm_paint_text(ruler, x + em / 4, 0, MM_COLOR_DIM, mm_number_short(time).text);
        }
    }
}

static void paint_keys(mm_rect ruler, const mm_curves *curves) {
    const float size = mm_gui_em() / 4;
    const float y = ruler.y + ruler.height - size;
    for (size_t mark = 0; mark < MM_KEY_MARKS; mark++) {
        if (!isnan(curves->keys[mark])) {
            const mm_pixel at = {x_of(ruler, curves->span, curves->keys[mark]), y};
            mm_gui_triangle(mm_pixel_moved(at, -size, size), mm_pixel_moved(at, size, size),
                            mm_pixel_moved(at, 0, -size), MM_COLOR_HIGHLIGHT);
        }
    }
}

static mm_pixel curve_pixel(mm_rect box, const mm_curves *curves, double share, double value) {
    const double down = (curves->high - value) / (curves->high - curves->low);
    return mm_rect_pixel(box, (float)share, (float)fmax(0, fmin(down, 1)));
}

static void paint_curve(mm_rect box, const mm_studio *studio, size_t slot) {
    const mm_curves *curves = &studio->curves;
    const double *values = curves->plots[slot].values;
    const double spacing = 1.0 / (MM_CURVE_SAMPLES - 1);
    const float em = mm_gui_em();
    for (size_t i = 1; i < MM_CURVE_SAMPLES; i++) {
        if (!isnan(values[i - 1]) && !isnan(values[i])) {
            mm_gui_line(curve_pixel(box, curves, (double)(i - 1) * spacing, values[i - 1]),
                        curve_pixel(box, curves, (double)i * spacing, values[i]),
                        mm_color_of_curve(slot), em / 10);
        }
    }
    const double time = studio->session.time;
    const double value = mm_session_variable(&studio->session, curves->plots[slot].var_id, time);
    if (isfinite(value)) {
        mm_gui_disc(curve_pixel(box, curves, mm_time_span_share(curves->span, time), value), em / 4,
                    mm_color_of_curve(slot));
    }
}

static void paint_curves(mm_rect box, const mm_studio *studio) {
    const mm_curves *curves = &studio->curves;
    const float em = mm_gui_em();
    const mm_rect legend = {box.x, box.y, box.width, 1.4F * em};
    const mm_rect plot = {box.x, box.y + legend.height, box.width, box.height - 1.6F * em};
    if (curves->low < 0 && curves->high > 0) {
        const float zero = roundf(curve_pixel(plot, curves, 0, 0).y);
        mm_gui_fill((mm_rect){plot.x, zero, plot.width, 1}, mm_color_faded(MM_COLOR_DIM, 0.4F), 0);
    }
    const mm_phrase range = mm_phrase_of("%s to %s", mm_phrase_number(curves->low).text,
                                         mm_phrase_number(curves->high).text);
    float x = mm_paint_text(legend, box.x + em / 3, 0, MM_COLOR_DIM, range.text);
    for (size_t slot = 0; slot < MM_MOST_CURVES; slot++) {
        if (mm_plot_is_used(&curves->plots[slot])) {
            paint_curve(plot, studio, slot);
            x = mm_paint_text(legend, x + em, 0, mm_color_of_curve(slot),
                              curves->plots[slot].name.bytes);
        }
    }
}

static void show_bar(mm_studio *studio) {
    mm_timeline *timeline = &studio->timeline;
    const mm_rect room = mm_gui_room();
    const mm_gui_area area = mm_gui_take_area("bar", room.width, room.height);
    const mm_rect bar = area.box;
    if (area.held) {
        mm_studio_scrub(studio, mm_rect_share(bar, area.pointer).x);
    }

    const float em = mm_gui_em();
    const float ruler_height = fminf(bar.height, 2.4F * em);
    const mm_rect ruler = {bar.x, bar.y + bar.height - ruler_height, bar.width, ruler_height};
    const float now = roundf(x_of(bar, timeline->span, timeline->time));
    mm_gui_fill(bar, MM_COLOR_WELL, em / 5);
    if (timeline->is_game) {
        const float played = x_of(bar, timeline->span, timeline->reached) - bar.x;
        mm_gui_fill((mm_rect){bar.x, ruler.y, played, ruler.height}, MM_COLOR_FAINT, 0);
    }
    mm_gui_fill((mm_rect){bar.x, ruler.y, now - bar.x, ruler.height},
                mm_color_faded(MM_COLOR_ACCENT, 0.16F), 0);
    paint_ruler(bar, ruler, timeline->span);
    paint_keys(ruler, &studio->curves);
    mm_gui_fill((mm_rect){now - em / 15, bar.y, 2 * em / 15, bar.height}, MM_COLOR_ACCENT, 0);
    if (mm_curves_any(&studio->curves) && ruler.y - bar.y > 2 * em) {
        paint_curves((mm_rect){bar.x, bar.y, bar.width, ruler.y - bar.y}, studio);
    }
}

void mm_panel_timeline(mm_studio *studio) {
    show_transport(studio);
    if (mm_gui_room().width >= EMS_FOR_SPEED * mm_gui_em()) {
        show_speed(studio);
    }
    show_time(studio);
    show_bar(studio);
}
