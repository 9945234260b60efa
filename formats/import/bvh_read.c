/* The syntax of BVH: a HIERARCHY of joints in braces, then a MOTION of one row a frame. */
#include "formats/import/bvh_capture.h"
#include "vm/base/number.h"
#include "vm/base/text.h"

#include <math.h>
#include <string.h>

#define LARGEST_VALUE 1e18
#define USUAL_FRAME_TIME (1.0 / 30)
#define LEAST_FRAME_TIME 1e-9

enum {
    MOST_QUOTED = 40
};

/* Empty at the end of the text. */
typedef struct word {
    const char *text;
    size_t size;
} word;

typedef struct reader {
    const char *name;
    const char *text; /* ends in its only NUL */
    const char *end;
    const char *at;
    mm_bvh_capture *capture;
    mm_report *report;
} reader;

/* ---- Words ---- */

static bool is_space(char character) {
    return character != '\0' && (unsigned char)character <= ' ';
}

static bool is_mark(char character) {
    return character == '{' || character == '}' || character == ':';
}

static const char *skip_blanks(const char *at) {
    while (is_space(*at) && *at != '\n') {
        at++;
    }
    return at;
}

static const char *skip_spaces(const char *at) {
    while (is_space(*at)) {
        at++;
    }
    return at;
}

static bool starts_comment(const char *at) {
    return at[0] == '#' || (at[0] == '/' && at[1] == '/');
}

static word word_at(const char *at) {
    size_t size = 0;
    while (at[size] != '\0' && !is_space(at[size]) && !is_mark(at[size])) {
        size++;
    }
    return (word){at, is_mark(*at) ? 1 : size};
}

static word peek(reader *in) {
    in->at = skip_spaces(in->at);
    while (starts_comment(in->at)) {
        in->at = skip_spaces(in->at + strcspn(in->at, "\n"));
    }
    return word_at(in->at);
}

static word take(reader *in) {
    const word next = peek(in);
    in->at += next.size;
    return next;
}

static bool is(word found, const char *spelling) {
    return mm_text_is_word(found.text, found.size, spelling);
}

static bool accept(reader *in, const char *spelling) {
    const word next = peek(in);
    const bool matches = is(next, spelling);
    in->at += matches ? next.size : 0;
    return matches;
}

/* ---- Messages ---- */

/* The end of the text is shown after its last word, whatever blank lines follow. */
static mm_location locate(const reader *in, const char *at) {
    if (at == in->end) {
        while (at > in->text && is_space(at[-1])) {
            at--;
        }
    }
    return mm_locate(in->name, in->text, (size_t)(at - in->text));
}

static bool fail(const reader *in, const char *at, const char *message) {
    return mm_report_at(in->report, MM_SEVERITY_ERROR, locate(in, at), "%s", message);
}

static bool unexpected(const reader *in, word found, const char *expected) {
    const mm_location where = locate(in, found.text);
    if (found.size == 0) {
        return mm_report_at(in->report, MM_SEVERITY_ERROR, where,
                            "the file is cut short: expected %s", expected);
    }
    if (found.size > MOST_QUOTED) {
        return mm_report_at(in->report, MM_SEVERITY_ERROR, where, "expected %s", expected);
    }
    return mm_report_at(in->report, MM_SEVERITY_ERROR, where, "expected %s, not '%.*s'", expected,
                        (int)found.size, found.text);
}

static bool expect(reader *in, const char *spelling) {
    return accept(in, spelling) || unexpected(in, peek(in), spelling);
}

/* ---- Numbers ---- */

static bool read_number(reader *in, double *value) {
    const word found = take(in);
    if (found.size > 0 && mm_number_parse(found.text, found.size, value) == found.size) {
        return fabs(*value) <= LARGEST_VALUE || fail(in, found.text, "this number is too large");
    }
    return unexpected(in, found,
                      memchr(found.text, ',', found.size)
                          ? "a number with a decimal point and no comma"
                          : "a number");
}

static bool read_count(reader *in, size_t *count) {
    const word found = peek(in);
    double value = 0;
    if (!read_number(in, &value)) {
        return false;
    }
    if (value < 0 || value > UINT32_MAX || value != floor(value)) {
        return unexpected(in, found, "a whole number from 0 to 4294967295");
    }
    *count = (size_t)value;
    return true;
}

/* ---- The hierarchy ---- */

static bool opens_joint(const char *at) {
    if (*at != '{') {
        return false;
    }
    const word next = word_at(skip_spaces(at + 1));
    return is(next, "OFFSET") || is(next, "CHANNELS");
}

/* A name may hold anything, braces too. It runs to the end of its line, or to the joint's brace. */
static word read_name(reader *in) {
    const char *start = skip_blanks(in->at);
    const char *end = start;
    while (*end != '\0' && *end != '\n' && !opens_joint(end)) {
        end++;
    }
    in->at = end;
    while (end > start && is_space(end[-1])) {
        end--;
    }
    if (end > start && end[-1] == '{' && !is(peek(in), "{")) {
        in->at = end - 1; /* the brace of a faulty joint, whose fault is the one to report */
    }
    return (word){start, (size_t)(end - start)};
}

static bool find_channel(word found, mm_bvh_channel *channel) {
    static const char *const names[MM_BVH_MOTION_COUNT][3] = {
        {"Xposition", "Yposition", "Zposition"},
        {"Xrotation", "Yrotation", "Zrotation"},
        {"Xscale", "Yscale", "Zscale"}};
    for (mm_bvh_motion motion = 0; motion < MM_BVH_MOTION_COUNT; motion++) {
        for (int axis = 0; axis < 3; axis++) {
            if (is(found, names[motion][axis])) {
                channel->motion = motion;
                channel->axis = axis;
                return true;
            }
        }
    }
    return false;
}

static bool read_channels(reader *in, mm_bvh_joint *joint) {
    mm_bvh_capture *capture = in->capture;
    if (!read_count(in, &joint->channel_count)) {
        return false;
    }
    mm_bvh_channel channel = {.joint = capture->joints.count};
    for (size_t i = 0; i < joint->channel_count; i++) {
        const word found = take(in);
        if (!find_channel(found, &channel)) {
            return unexpected(in, found, "a channel, such as Xposition or Zrotation");
        }
        if (channel.motion == MM_BVH_POSITION) {
            if (joint->position[channel.axis] != MM_BVH_NONE) {
                return fail(in, found.text, "the joint has this channel already");
            }
            joint->position[channel.axis] = capture->channels.count;
        }
        if (!mm_array_push(&capture->channels, channel)) {
            return mm_report_no_memory(in->report);
        }
    }
    return !find_channel(peek(in), &channel) ||
           fail(in, in->at, "there are more channels here than CHANNELS counts");
}

static bool read_offset(reader *in, mm_bvh_joint *joint) {
    return expect(in, "OFFSET") && read_number(in, &joint->offset[0]) &&
           read_number(in, &joint->offset[1]) && read_number(in, &joint->offset[2]);
}

/* From a joint's name up to its children. */
static bool read_joint(reader *in, size_t parent, bool is_end) {
    const word name = read_name(in);
    mm_bvh_joint joint = {.name = name.text,
                          .name_size = name.size,
                          .parent = parent,
                          .is_end = is_end,
                          .position = {MM_BVH_NONE, MM_BVH_NONE, MM_BVH_NONE},
                          .first_channel = in->capture->channels.count};
    if (!expect(in, "{")) {
        return false;
    }
    const bool read =
        accept(in, "CHANNELS")
            ? read_channels(in, &joint) && read_offset(in, &joint)
            : read_offset(in, &joint) && (!accept(in, "CHANNELS") || read_channels(in, &joint));
    return read && (mm_array_push(&in->capture->joints, joint) || mm_report_no_memory(in->report));
}

/* From a root's name to its closing brace. A loop, so that depth costs no stack. */
static bool read_skeleton(reader *in) {
    mm_bvh_capture *capture = in->capture;
    size_t open = capture->joints.count;
    if (!read_joint(in, MM_BVH_NONE, false)) {
        return false;
    }
    while (open != MM_BVH_NONE) {
        const word next = take(in);
        const bool is_end = is(next, "End") || is(next, "EndSite") || is(next, "End_Site");
        if (is(next, "}")) {
            open = capture->joints.items[open].parent;
        } else if (capture->joints.items[open].is_end) {
            return unexpected(in, next, "the } of the End Site");
        } else if (!is_end && !is(next, "JOINT")) {
            return unexpected(in, next, "JOINT, End Site or }");
        } else if (read_joint(in, open, is_end)) {
            open = capture->joints.count - 1;
        } else {
            return false;
        }
    }
    return true;
}

static bool read_hierarchy(reader *in) {
    if (!accept(in, "HIERARCHY")) {
        return fail(in, in->at, "this is not a BVH file, which starts with HIERARCHY");
    }
    if (!expect(in, "ROOT")) {
        return false;
    }
    do {
        if (!read_skeleton(in)) {
            return false;
        }
        accept(in, "HIERARCHY"); /* some files repeat it for each root */
    } while (accept(in, "ROOT"));
    return true;
}

/* ---- The motion ---- */

static bool ends_row(const char *at) {
    return *at == '\0' || *at == '\n' || starts_comment(at);
}

static bool read_row(reader *in) {
    mm_bvh_capture *capture = in->capture;
    const size_t wanted = capture->channels.count;
    if (!mm_array_reserve(&capture->values, capture->values.count + wanted)) {
        return mm_report_no_memory(in->report);
    }
    for (size_t count = 0; count < wanted; count++) {
        if (ends_row(in->at)) {
            return mm_report_at(in->report, MM_SEVERITY_ERROR, locate(in, in->at),
                                "this row is cut short: it has %zu of the %zu channels' values",
                                count, wanted);
        }
        if (!read_number(in, &capture->values.items[capture->values.count++])) {
            return false;
        }
        in->at = skip_blanks(in->at);
    }
    capture->frame_count++;
    return ends_row(in->at) ||
           mm_report_at(in->report, MM_SEVERITY_ERROR, locate(in, in->at),
                        "this row has more values than the %zu channels", wanted);
}

static bool add_rest_pose(reader *in) {
    mm_bvh_capture *capture = in->capture;
    for (size_t i = 0; i < capture->channels.count; i++) {
        const mm_bvh_channel *channel = &capture->channels.items[i];
        const double rest[MM_BVH_MOTION_COUNT] = {
            capture->joints.items[channel->joint].offset[channel->axis], 0, 1};
        if (!mm_array_push(&capture->values, rest[channel->motion])) {
            return mm_report_no_memory(in->report);
        }
    }
    capture->frame_count = 1;
    return true;
}

static bool read_rows(reader *in, size_t claimed, const char *claim) {
    mm_bvh_capture *capture = in->capture;
    while (peek(in).size > 0) {
        if (!read_row(in)) {
            return false;
        }
    }
    if (capture->channels.count == 0) {
        capture->frame_count = claimed; /* its rows are blank lines */
    }
    if (capture->frame_count < claimed) {
        return mm_report_at(in->report, MM_SEVERITY_ERROR, locate(in, in->at),
                            "the file is cut short: it has %zu of its %zu frames",
                            capture->frame_count, claimed);
    }
    if (capture->frame_count > claimed) {
        mm_report_at(in->report, MM_SEVERITY_WARNING, locate(in, claim),
                     "Frames says %zu, but there are %zu rows; all of them are kept", claimed,
                     capture->frame_count);
    }
    if (capture->frame_count == 0) {
        mm_report_at(in->report, MM_SEVERITY_WARNING, locate(in, claim),
                     "there are no frames, so the skeleton stands at rest");
        return add_rest_pose(in);
    }
    return true;
}

/* The word after a label such as "Frames:", whose colon may be missing. */
static const char *after_colon(reader *in) {
    accept(in, ":");
    return peek(in).text;
}

static bool read_motion(reader *in) {
    mm_bvh_capture *capture = in->capture;
    if (!expect(in, "MOTION") || !expect(in, "Frames")) {
        return false;
    }
    const char *claim = after_colon(in);
    size_t claimed = 0;
    if (!read_count(in, &claimed)) {
        return false;
    }
    if (!accept(in, "FrameTime") && !(accept(in, "Frame") && accept(in, "Time"))) {
        return unexpected(in, peek(in), "Frame Time");
    }
    const char *time = after_colon(in);
    if (!read_number(in, &capture->frame_time) || !read_rows(in, claimed, claim)) {
        return false;
    }
    if (capture->frame_time == 0 && capture->frame_count == 1) {
        capture->frame_time = USUAL_FRAME_TIME;
    }
    return capture->frame_time >= LEAST_FRAME_TIME ||
           fail(in, time, "the frame time must be above 0: a nanosecond or more");
}

bool mm_bvh_read(const char *text, size_t size, const char *name, mm_bvh_capture *capture,
                 mm_report *report) {
    reader in = {name, text, text + size, text, capture, report};
    return read_hierarchy(&in) && read_motion(&in);
}
