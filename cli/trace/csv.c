/* Traces for spreadsheets: a row for each joint at each time. */
#include "cli/common/world.h"
#include "cli/trace/tracer.h"
#include "vm/base/number.h"
#include "vm/base/report.h"
#include "vm/maths/quaternion.h"

#include <inttypes.h>
#include <string.h>

/* Whether a spreadsheet would run it as a formula, or turn it into a number or a date. */
static bool looks_like_no_text(const char *name) {
    const char *start = name + strspn(name, " \t\r\n");
    return *start != '\0' &&
           (strchr("=+-@", *start) ||
            (strchr("0123456789.(", *start) && !start[strspn(start, "0123456789+-.,:/%() eE")]));
}

/* Quotes keep separators in the cell, but only an apostrophe keeps its content text. Semicolons and
 * tabs count too, since some spreadsheets split at them. */
static void put_name(mm_buffer *out, const char *name) {
    const char *quote = strpbrk(name, "\",;\t\r\n") ? "\"" : "";
    mm_buffer_printf(out, "%s%s", quote, looks_like_no_text(name) ? "'" : "");
    for (; *name != '\0'; name++) {
        mm_buffer_append(out, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    }
    mm_buffer_append_text(out, quote);
}

static void put_joint(mm_buffer *out, double time, const mm_joint *joint) {
    const mm_vector place = mm_affine_origin(&joint->matrix);
    const mm_quaternion turn = mm_affine_rotation(&joint->matrix);
    const double numbers[] = {place.x,     place.y,     place.z, turn.axis.x,
                              turn.axis.y, turn.axis.z, turn.w};
    mm_buffer_printf(out, "%s,", mm_number_exact(time).text);
    put_name(out, joint->name);
    mm_buffer_printf(out, ",%" PRIu64, joint->actor);
    for (size_t i = 0; i < MM_COUNT_OF(numbers); i++) {
        mm_buffer_printf(out, ",%s", mm_number_exact_float((float)numbers[i]).text);
    }
    mm_buffer_append_char(out, '\n');
}

bool cli_trace_csv(cli_tracer *tracer, const mm_frame *frame) {
    if (tracer->frame_count == 0) {
        mm_buffer_append_text(&tracer->piece, "time,joint,actor,x,y,z,qx,qy,qz,qw\n");
        cli_trace_send(tracer, MM_NO_INDEX);
        if (frame->joint_count == 0 && !mm_program_uses(tracer->program, MM_OP_JOINT) &&
            !mm_program_uses(tracer->program, MM_OP_USE_RIG)) {
            mm_report_warning(tracer->report, cli_program_file(tracer->program),
                              "the table is empty; name the places to list, as in: joint \"hand\"");
        }
    }
    for (size_t i = 0; i < frame->joint_count && !tracer->ended; i++) {
        const mm_joint *joint = mm_frame_joint(frame, i);
        put_joint(&tracer->piece, frame->time, joint);
        cli_trace_send(tracer, joint->pc);
    }
    return true;
}
