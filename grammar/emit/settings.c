/* The values that declarations need when assembling. */
#include "grammar/emit/emit.h"

#include "vm/base/number.h"

#include <math.h>

enum {
    BYTES_PER_STATE = 256 /* what an element counts for, with its copies in a world's history */
};

/* False too if an earlier error has left one unknown. */
static bool has_finite_settings(mm_assembly *assembly, const mm_symbol *symbol) {
    for (const mm_node *setting = symbol->settings; setting; setting = setting->next) {
        if (!mm_node_is_number(setting)) {
            return false;
        }
        if (!isfinite(setting->value.number)) {
            mm_error_at(assembly, setting->place, "'%s' needs a finite number here, not %s",
                        symbol->name, mm_number_short(setting->value.number).text);
            return false;
        }
    }
    return true;
}

static void check_param(mm_assembly *assembly, const mm_symbol *param) {
    const mm_node *initial = param->settings;
    const double low = initial->next->value.number;
    const double high = initial->next->next->value.number;
    const char *form = mm_keyword_form(MM_KEYWORD_PARAM);
    if (low > high) {
        mm_error_at(assembly, initial->next->place, "the MIN of '%s' is above its MAX; write: %s",
                    param->name, form);
    } else if (initial->value.number < low || initial->value.number > high) {
        mm_warning_at(assembly, initial->place,
                      "'%s' starts outside its slider, which goes from %s to %s; the order is: %s",
                      param->name, mm_number_short(low).text, mm_number_short(high).text, form);
    }
}

static void check_times(mm_assembly *assembly, const mm_rows *rows) {
    for (size_t key = 1; key < rows->key_count; key++) {
        if (rows->times[key] <= rows->times[key - 1]) {
            mm_error_at(assembly, rows->places[key],
                        "a track's times must rise, but %s comes after %s; for a sudden change use "
                        "a 'step' track",
                        mm_number_exact(rows->times[key]).text,
                        mm_number_exact(rows->times[key - 1]).text);
            return;
        }
    }
}

static void check_track(mm_assembly *assembly, const mm_symbol *track) {
    const mm_rows *rows = track->rows;
    const mm_node *spacing = track->settings;
    double **target = rows->targets;
    for (const mm_node *cell = rows->is_even ? spacing->next : spacing; cell; cell = cell->next) {
        **target++ = cell->value.number;
    }
    if (!rows->is_even) {
        check_times(assembly, rows);
    } else if (!(spacing->value.number > 0 &&
                 isfinite(spacing->value.number * (double)rows->key_count))) {
        mm_error_at(assembly, spacing->place, "a track's keys cannot be %s seconds apart",
                    mm_number_short(spacing->value.number).text);
    }
}

static void check_duration(mm_assembly *assembly, const mm_symbol *duration) {
    if (duration->settings->value.number < 0) {
        mm_error_at(assembly, duration->settings->place, "a duration cannot be negative");
    }
}

static void check_shot(mm_assembly *assembly, mm_symbol *shot) {
    if (!(shot->settings->value.number > 0)) {
        mm_error_at(assembly, shot->settings->place, "a shot must last for more than 0 seconds");
    }
    const mm_symbol *last = shot->index > 0 ? assembly->shots.items[shot->index - 1] : NULL;
    shot->start_time = last && mm_node_is_number(last->settings) ? mm_shot_end(last) : 0;
    if (!isfinite(mm_shot_end(shot))) {
        mm_error_at(assembly, shot->settings->place, "the shots are too long to add up");
    }
}

/* Numbers the program's states, of which an array has one for each element. */
static void check_states(mm_assembly *assembly) {
    const uint64_t most = mm_asset_budget_left(&assembly->budget) / BYTES_PER_STATE;
    uint32_t total = 0;
    for (size_t i = 0; i < assembly->states.count; i++) {
        mm_symbol *state = assembly->states.items[i];
        const mm_node *count = state->count ? state->count->settings : NULL;
        state->first_state = total;
        if (!count || count->type != MM_NODE_VALUE) {
            total++;
            continue;
        }
        const double size = count->value.number;
        if (!mm_node_is_number(count) ||
            !(size >= 1 && size <= MM_MOST_ELEMENTS && size == floor(size))) {
            mm_error_at(assembly, count->place,
                        "the size of an array is a whole number from 1 to %d, not %s",
                        MM_MOST_ELEMENTS,
                        mm_node_is_number(count) ? mm_number_short(size).text
                                                 : mm_kind_name(count->value.kind));
        } else if (total + (uint64_t)size > most || total > INT32_MAX) {
            mm_error_at(assembly, count->place, "%s",
                        mm_limit_message(&assembly->limits, MM_LIMIT_ASSETS).text);
        } else {
            total += (uint32_t)size;
        }
    }
}

void mm_check_settings(mm_assembly *assembly) {
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        mm_symbol *symbol = assembly->symbols.items[i];
        if (symbol->type == MM_NODE_PARAM && has_finite_settings(assembly, symbol)) {
            check_param(assembly, symbol);
        } else if (symbol->type == MM_NODE_TRACK && has_finite_settings(assembly, symbol)) {
            check_track(assembly, symbol);
        } else if (symbol->type == MM_NODE_DURATION && has_finite_settings(assembly, symbol)) {
            check_duration(assembly, symbol);
        } else if (symbol->type == MM_NODE_SHOT && has_finite_settings(assembly, symbol)) {
            check_shot(assembly, symbol);
        }
    }
    check_states(assembly);
}
