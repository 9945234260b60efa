#include "render/studio/sliders.h"

#include "vm/base/number.h"

enum {
    SLIDER_STOPS = 200 /* at least */
};

double mm_slider_round(const mm_variable *param, double value) {
    const double decimals = ceil(-log10(fabs(param->high - param->low) / SLIDER_STOPS));
    const double scale = pow(10, fmax(decimals, 0));
    const double result = round(value * scale) / scale;
    return isfinite(result) ? fmax(param->low, fmin(result, param->high)) : value;
}

void mm_sliders_write_options(const mm_session *session, mm_buffer *out) {
    for (uint32_t id = 0; id < session->program->variables.count; id++) {
        const mm_variable *variable = &session->program->variables.items[id];
        if (variable->form == MM_VARIABLE_PARAM) {
            mm_buffer_printf(out, "%s--set %s=%s", out->size > 0 ? " " : "", variable->name,
                             mm_number_exact(mm_session_variable(session, id, session->time)).text);
        }
    }
}
