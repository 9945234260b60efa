#include "render/studio/curves.h"

#include <math.h>

bool mm_curves_any(const mm_curves *curves) {
    for (size_t slot = 0; slot < MM_MOST_CURVES; slot++) {
        if (mm_plot_is_used(&curves->plots[slot])) {
            return true;
        }
    }
    return false;
}

size_t mm_curves_slot(const mm_curves *curves, uint32_t var_id) {
    size_t slot = 0;
    while (slot < MM_MOST_CURVES &&
           !(mm_plot_is_used(&curves->plots[slot]) && curves->plots[slot].var_id == var_id)) {
        slot++;
    }
    return slot;
}

static mm_plot *free_plot(mm_curves *curves) {
    for (size_t slot = 0; slot < MM_MOST_CURVES; slot++) {
        if (!mm_plot_is_used(&curves->plots[slot])) {
            return &curves->plots[slot];
        }
    }
    return &curves->plots[curves->next_to_go++ % MM_MOST_CURVES];
}

void mm_curves_toggle(mm_curves *curves, const mm_program *program, uint32_t var_id) {
    const size_t slot = mm_curves_slot(curves, var_id);
    mm_plot *plot = slot < MM_MOST_CURVES ? &curves->plots[slot] : free_plot(curves);
    mm_buffer_clear(&plot->name);
    if (slot == MM_MOST_CURVES) {
        mm_buffer_append_text(&plot->name, program->variables.items[var_id].name);
        plot->var_id = var_id;
    }
    curves->span.length = 0;
}

/* ---- Values ---- */

static void sample(mm_curves *curves, mm_plot *plot, mm_session *session) {
    const int var_id = mm_program_find_variable(session->program, mm_buffer_text(&plot->name));
    if (var_id < 0) {
        mm_buffer_clear(&plot->name);
        return;
    }
    plot->var_id = (uint32_t)var_id;
    for (size_t i = 0; i < MM_CURVE_SAMPLES; i++) {
        const double time = mm_time_span_time(curves->span, (double)i / (MM_CURVE_SAMPLES - 1));
        const double value = mm_session_may_go_on(session)
                                 ? mm_session_variable(session, plot->var_id, time)
                                 : (double)NAN;
        plot->values[i] = isfinite(value) ? value : (double)NAN;
        curves->low = fmin(curves->low, plot->values[i]);
        curves->high = fmax(curves->high, plot->values[i]);
    }
}

static void sample_all(mm_curves *curves, mm_session *session) {
    curves->low = curves->high = NAN;
    for (size_t slot = 0; slot < MM_MOST_CURVES; slot++) {
        if (mm_plot_is_used(&curves->plots[slot])) {
            sample(curves, &curves->plots[slot], session);
        }
    }
    if (!(curves->low < curves->high)) {
        const double middle = isnan(curves->low) ? 0 : curves->low;
        const double room = fmax(fabs(middle) / 2, 1);
        curves->low = middle - room;
        curves->high = middle + room;
    }
}

/* ---- Keys ---- */

/* The first key at or after a time; infinite if there is none. */
static double next_key(const mm_track *track, double time) {
    const double first = mm_track_key_time(track, 0);
    const double period = mm_track_key_time(track, track->key_count - 1) - first;
    const double laps = track->loops && period > 0 ? floor((time - first) / period) * period : 0;
    size_t low = 0;
    size_t high = track->key_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (mm_track_key_time(track, middle) + laps < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < track->key_count ? mm_track_key_time(track, low) + laps : (double)INFINITY;
}

/* A capture has far more keys than the bar has pixels, so this looks for one key a mark. */
static void mark_keys(mm_curves *curves, const mm_track *track) {
    for (size_t mark = 0; mark < MM_KEY_MARKS; mark++) {
        const double key =
            next_key(track, mm_time_span_time(curves->span, (double)mark / (MM_KEY_MARKS - 1)));
        const double place = floor(mm_time_span_share(curves->span, key) * (MM_KEY_MARKS - 1));
        if (!(key <= mm_time_span_time(curves->span, 1))) {
            return;
        }
        mark = place > (double)mark ? (size_t)place : mark;
        curves->keys[mark] = fmin(curves->keys[mark], key);
    }
}

static bool mark_tracks(mm_curves *curves, const mm_program *program, bool plotted_only) {
    bool found = false;
    for (uint32_t id = 0; id < program->variables.count; id++) {
        const mm_variable *variable = &program->variables.items[id];
        if (variable->form == MM_VARIABLE_TRACK &&
            (!plotted_only || mm_curves_slot(curves, id) < MM_MOST_CURVES)) {
            mark_keys(curves, &variable->track);
            found = true;
        }
    }
    return found;
}

void mm_curves_update(mm_curves *curves, mm_session *session, mm_time_span span) {
    if (mm_time_span_equals(curves->span, span) && curves->revision == session->revision) {
        return;
    }
    curves->span = span;
    sample_all(curves, session);
    curves->revision = session->is_interrupted ? UINT64_MAX : session->revision;
    for (size_t mark = 0; mark < MM_KEY_MARKS; mark++) {
        curves->keys[mark] = NAN;
    }
    if (session->program && !mark_tracks(curves, session->program, true)) {
        mark_tracks(curves, session->program, false);
    }
}

void mm_curves_free(mm_curves *curves) {
    for (size_t slot = 0; slot < MM_MOST_CURVES; slot++) {
        mm_buffer_free(&curves->plots[slot].name);
    }
}
