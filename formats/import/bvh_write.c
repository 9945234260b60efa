/* A capture as a program for a person to read and edit: the skeleton first, the tracks last. */
#include "formats/import/bvh_capture.h"
#include "vm/base/arena.h"
#include "vm/base/names.h"
#include "vm/base/number.h"

enum {
    LONGEST_STEM = 40,
    VALUES_PER_LINE = 8,
    BONES_ACROSS = 60,  /* the skeleton's size over a bone's radius */
    FARTHEST_FRAMED = 5 /* a root that travels more sizes than this gets a camera */
};

typedef struct writer {
    const mm_bvh_capture *capture;
    const char *prefix;  /* of every name that it declares */
    const char **tracks; /* the name of each channel's */
    size_t depth;        /* of the indent */
    mm_buffer *out;
} writer;

static const char axis_names[] = "xyz";

/* ---- The names of tracks ---- */

static bool is_letter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

/* The letters and digits of a joint's name, with one underscore for each run of anything else. */
static void append_stem(const mm_bvh_joint *joint, mm_buffer *out) {
    if (joint->name_size == 0 || !is_letter(joint->name[0])) {
        mm_buffer_append_text(out, "joint_");
    }
    bool parted = true;
    for (size_t i = 0; i < joint->name_size && i < LONGEST_STEM; i++) {
        const char character = joint->name[i];
        const bool kept = is_letter(character) || (character >= '0' && character <= '9');
        if (kept || !parted) {
            mm_buffer_append(out, kept ? &character : "_", 1);
        }
        parted = !kept;
    }
    mm_buffer_append_text(out, parted ? "" : "_");
}

/* Hips_x, Hips_rx and Hips_sx. A repeat ends in its column's number, as no other name can. */
static bool name_tracks(writer *to, mm_arena *arena) {
    static const char *const prefixes[MM_BVH_MOTION_COUNT] = {"", "r", "s"};
    const mm_bvh_capture *capture = to->capture;
    mm_names taken = {0};
    mm_buffer name = {0};
    to->tracks = mm_arena_zeroed(arena, capture->channels.count + 1, sizeof *to->tracks);
    bool named = to->tracks != NULL;
    for (size_t i = 0; named && i < capture->channels.count; i++) {
        const mm_bvh_channel *channel = &capture->channels.items[i];
        mm_buffer_clear(&name);
        mm_buffer_append_text(&name, to->prefix);
        append_stem(&capture->joints.items[channel->joint], &name);
        mm_buffer_printf(&name, "%s%c", prefixes[channel->motion], axis_names[channel->axis]);
        if (!name.failed && mm_names_find(&taken, name.bytes, name.size) != MM_NO_INDEX) {
            mm_buffer_printf(&name, "_%zu", i + 1);
        }
        to->tracks[i] = name.failed ? NULL : mm_arena_copy(arena, name.bytes, name.size);
        named = to->tracks[i] && mm_names_put(&taken, to->tracks[i], name.size, 0);
    }
    mm_names_free(&taken);
    mm_buffer_free(&name);
    return named;
}

/* ---- The skeleton ---- */

/* In `text`, each @ stands for the prefix. */
static void write_prefixed(const writer *to, const char *text) {
    for (; *text != '\0'; text++) {
        if (*text == '@') {
            mm_buffer_append_text(to->out, to->prefix);
        } else {
            mm_buffer_append_char(to->out, *text);
        }
    }
}

static void start_line(const writer *to, const char *text) {
    mm_write_indent(to->out, to->depth);
    write_prefixed(to, text);
}

/* The three operands that place a joint in its parent, and the end of the line. */
static void write_position(const writer *to, const mm_bvh_joint *joint, const char *time) {
    for (int axis = 0; axis < 3; axis++) {
        if (joint->position[axis] == MM_BVH_NONE) {
            mm_buffer_append_text(to->out, mm_number_exact(joint->offset[axis]).text);
        } else {
            mm_buffer_printf(to->out, "eval(%s, %s)", to->tracks[joint->position[axis]], time);
        }
        mm_buffer_append_text(to->out, axis < 2 ? ", " : "\n");
    }
}

static void write_channels(const writer *to, const mm_bvh_joint *joint, mm_bvh_motion motion) {
    const bool turns = motion == MM_BVH_ROTATION;
    for (size_t i = joint->first_channel; i < joint->first_channel + joint->channel_count; i++) {
        const mm_bvh_channel *channel = &to->capture->channels.items[i];
        if (channel->motion == motion) {
            start_line(to, turns ? "rotate" : "scale");
            mm_buffer_printf(to->out, " %c eval(%s, when)%s\n", axis_names[channel->axis],
                             to->tracks[i], turns ? " * 1deg" : "");
        }
    }
}

static void open_joint(writer *to, const mm_bvh_joint *joint) {
    start_line(to, "push\n");
    to->depth++;
    start_line(to, "translate ");
    write_position(to, joint, "when");
    write_channels(to, joint, MM_BVH_ROTATION);
    write_channels(to, joint, MM_BVH_SCALE);
    start_line(to, "joint ");
    mm_write_format_string(to->out, joint->name, joint->name_size);
    mm_buffer_append_char(to->out, '\n');
}

/* Closes the joint `open` and those around it, until `wanted` is the open one. */
static void close_joints(writer *to, size_t open, size_t wanted) {
    for (; open != wanted; open = to->capture->joints.items[open].parent) {
        to->depth--;
        start_line(to, "pop\n");
    }
}

static void write_skeleton(writer *to, bool z_is_up) {
    write_prefixed(to, "# The figure as it stands `when` seconds into the capture.\n"
                       "def @skeleton when\n");
    mm_buffer_append_text(to->out, z_is_up ? "  push\n    rotate x -90deg\n" : "");
    to->depth = z_is_up ? 2 : 1;
    size_t open = MM_BVH_NONE;
    for (size_t i = 0; i < to->capture->joints.count; i++) {
        const mm_bvh_joint *joint = &to->capture->joints.items[i];
        close_joints(to, open, joint->parent);
        if (joint->parent != MM_BVH_NONE) {
            start_line(to, "@bone ");
            write_position(to, joint, "when");
        }
        if (!joint->is_end) {
            open_joint(to, joint);
        }
        open = joint->is_end ? joint->parent : i;
    }
    close_joints(to, open, MM_BVH_NONE);
    mm_buffer_append_text(to->out, z_is_up ? "  pop\nend\n" : "end\n");
}

/* ---- The rest ---- */

static void write_constants(const writer *to, mm_bvh_measures measures) {
    const char *prefix = to->prefix;
    mm_buffer_printf(to->out,
                     "# Motion capture, imported from a BVH file.\n"
                     "const %sframeTime = %s\n"
                     "const %scaptureTime = %zu * %sframeTime\n"
                     "const %sfigureSize = %s\n",
                     prefix, mm_number_exact(to->capture->frame_time).text, prefix,
                     to->capture->frame_count, prefix, prefix, mm_number_short(measures.size).text);
}

static void write_follower(const writer *to, bool z_is_up) {
    mm_buffer_printf(to->out, "# The figure goes far, so the camera goes with it.\npush\n%s",
                     z_is_up ? "  rotate x -90deg\n" : "");
    mm_buffer_append_text(to->out, "  translate ");
    write_position(to, &to->capture->joints.items[0], "t");
    mm_buffer_printf(to->out,
                     "%s  rotate y 30deg\n  rotate x -10deg\n  translate z 2*%sfigureSize\n"
                     "  camera 45deg\npop\n\n",
                     z_is_up ? "  rotate x 90deg\n" : "", to->prefix);
}

static void write_scene(const writer *to, mm_bvh_measures measures, bool z_is_up) {
    write_prefixed(to, "duration @captureTime\n\n");
    if (measures.travel > FARTHEST_FRAMED * measures.size) {
        write_follower(to, z_is_up);
    }
    write_prefixed(to, "color 0.93, 0.72, 0.45\n@skeleton t\n");
}

static void write_bone(const writer *to) {
    mm_buffer_printf(to->out,
                     "\n# From a joint to one of its children.\n"
                     "def %sbone dx, dy, dz\n"
                     "  drawRod dx, dy, dz, min(%sfigureSize/%d, length(dx, dy, dz)/4)\n"
                     "end\n\n",
                     to->prefix, to->prefix, BONES_ACROSS);
}

static bool is_constant(const mm_bvh_capture *capture, size_t channel) {
    for (size_t frame = 1; frame < capture->frame_count; frame++) {
        if (mm_bvh_row(capture, frame)[channel] != capture->values.items[channel]) {
            return false;
        }
    }
    return true;
}

static void write_track(const writer *to, size_t channel) {
    const size_t count = is_constant(to->capture, channel) ? 1 : to->capture->frame_count;
    mm_buffer_printf(to->out, "track %s every %sframeTime", to->tracks[channel], to->prefix);
    for (size_t frame = 0; frame < count; frame++) {
        const double value = mm_bvh_row(to->capture, frame)[channel];
        mm_buffer_append_text(to->out, frame % VALUES_PER_LINE == 0 ? "\n  " : ", ");
        mm_buffer_append_text(to->out, mm_number_exact(value).text);
    }
    mm_buffer_append_text(to->out, "\nend\n");
}

static void write_tracks(const writer *to) {
    if (to->capture->channels.count > 0) {
        mm_buffer_append_text(to->out, "\n# The channels. Angles are in degrees.\n");
    }
    for (size_t channel = 0; channel < to->capture->channels.count; channel++) {
        write_track(to, channel);
    }
}

bool mm_bvh_write(const mm_bvh_capture *capture, mm_bvh_measures measures,
                  const mm_bvh_options *options, mm_buffer *out) {
    mm_arena arena = {0};
    writer to = {.capture = capture, .prefix = mm_style_prefix(&options->style), .out = out};
    const bool named = name_tracks(&to, &arena);
    if (named) {
        write_constants(&to, measures);
        if (!options->style.only_declares) {
            write_scene(&to, measures, options->z_is_up);
        }
        write_bone(&to);
        write_skeleton(&to, options->z_is_up);
        write_tracks(&to);
    }
    mm_arena_free(&arena);
    return named && !out->failed;
}
