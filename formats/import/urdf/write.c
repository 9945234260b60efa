/* A robot as a program for a person to read and edit: its joints first, then one def. */
#include "formats/import/urdf/robot.h"
#include "vm/base/number.h"

#include <math.h>

/* ---- Variables ---- */

static void write_mimic(const mm_urdf_joint *joint, mm_buffer *out) {
    mm_buffer_printf(out, "var %s = ", joint->variable);
    if (joint->multiplier != 1) {
        mm_buffer_printf(out, "%s*", mm_number_exact(joint->multiplier).text);
    }
    mm_buffer_append_text(out, joint->leader->variable ? joint->leader->variable : "0");
    if (joint->offset != 0) {
        mm_buffer_printf(out, " %c %s", joint->offset < 0 ? '-' : '+',
                         mm_number_exact(fabs(joint->offset)).text);
    }
    mm_buffer_append_char(out, '\n');
}

static void write_param(const mm_urdf_joint *joint, mm_buffer *out) {
    mm_buffer_printf(out, "param %s = %s, ", joint->variable,
                     mm_number_exact(fmin(fmax(0, joint->low), joint->high)).text);
    if (joint->motion == MM_URDF_TURNS && !joint->is_limited) {
        mm_buffer_append_text(out, "-pi, pi\n");
    } else {
        mm_buffer_printf(out, "%s, %s\n", mm_number_exact(joint->low).text,
                         mm_number_exact(joint->high).text);
    }
}

static bool write_variables(mm_robot *robot, mm_buffer *out) {
    mm_urdf_joint *joints = robot->joints.items;
    for (size_t i = 0; i < robot->joints.count; i++) {
        if (joints[i].motion != MM_URDF_FIXED) {
            joints[i].variable = mm_robot_declare(robot, joints[i].name, strlen(joints[i].name));
            if (!joints[i].variable) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < robot->joints.count; i++) {
        if (joints[i].variable) {
            (joints[i].leader ? write_mimic : write_param)(&joints[i], out);
        }
    }
    return true;
}

/* ---- The def ---- */

/* 'x', 'y' or 'z' if the axis is that one; else 0. */
static char axis_letter(const double axis[3]) {
    for (int i = 0; i < 3; i++) {
        if (axis[i] == 1 && axis[(i + 1) % 3] == 0 && axis[(i + 2) % 3] == 0) {
            return "xyz"[i];
        }
    }
    return 0;
}

/* A mimic is no hinge, since `reach` would then turn it apart from the joint that it follows. */
static void write_motion(const mm_urdf_joint *joint, size_t depth, mm_buffer *out) {
    const bool slides = joint->motion == MM_URDF_SLIDES;
    const bool is_hinge = !slides && !joint->leader;
    const char letter = axis_letter(joint->axis);
    mm_write_indent(out, depth);
    mm_buffer_append_text(out, slides ? "translate" : is_hinge ? "hinge" : "rotate");
    for (int i = 0; !letter && i < 3; i++) {
        mm_buffer_printf(out, "%s %s", i > 0 ? "," : "", mm_number_exact(joint->axis[i]).text);
        if (slides && joint->axis[i] != 0) {
            mm_buffer_printf(out, "*%s", joint->variable);
        }
    }
    if (letter) {
        mm_buffer_printf(out, " %c %s", letter, joint->variable);
    } else if (!slides) {
        mm_buffer_printf(out, ", %s", joint->variable);
    }
    if (is_hinge && joint->is_limited) {
        mm_buffer_printf(out, ", %s, %s", mm_number_exact(joint->low).text,
                         mm_number_exact(joint->high).text);
    }
    mm_buffer_append_char(out, '\n');
}

/* `tag` is "visual" or "collision". */
static bool write_link(mm_robot *robot, const mm_urdf_link *link, const char *tag, size_t depth,
                       mm_buffer *out) {
    if (link->joint && !mm_robot_write_origin(robot, link->joint->element, depth, out)) {
        return false;
    }
    if (link->joint && link->joint->variable) {
        write_motion(link->joint, depth, out);
    }
    mm_write_indent(out, depth);
    mm_buffer_append_text(out, "joint ");
    mm_write_format_string(out, link->name, strlen(link->name));
    mm_buffer_append_char(out, '\n');
    for (const mm_element *shape = mm_xml_child(link->element, tag); shape;
         shape = mm_xml_next(shape)) {
        if (!mm_robot_write_shape(robot, shape, depth, out)) {
            return false;
        }
    }
    return true;
}

static bool has_visuals(const mm_robot *robot) {
    for (size_t i = 0; i < robot->links.count; i++) {
        if (mm_xml_child(robot->links.items[i].element, "visual")) {
            return true;
        }
    }
    return false;
}

/* An only child needs no push, so a chain of any length is written flat. */
static bool has_siblings(const mm_urdf_link *link) {
    return link->parent->first_child->next != NULL;
}

static bool write_links(mm_robot *robot, mm_buffer *out) {
    const char *tag = has_visuals(robot) ? "visual" : "collision";
    size_t depth = 2;
    for (const mm_urdf_link *link = robot->base.first_child; link;) {
        mm_buffer_append_char(out, '\n');
        if (has_siblings(link)) {
            mm_robot_write_numbers(out, depth++, "push", 0, NULL);
        }
        if (!write_link(robot, link, tag, depth, out)) {
            return false;
        }
        const mm_urdf_link *next = link->first_child;
        for (; !next && link != &robot->base; link = link->parent) {
            if (has_siblings(link)) {
                mm_robot_write_numbers(out, --depth, "pop", 0, NULL);
            }
            next = link->next;
        }
        link = next;
    }
    return true;
}

bool mm_robot_write(mm_robot *robot, mm_buffer *out) {
    const mm_program_style *style = &robot->options->style;
    mm_buffer links = {0};
    mm_buffer_append_text(out, "# A robot, imported from a URDF. Lengths are in metres, and angles "
                               "in radians.\n");
    const bool is_written = write_variables(robot, out) && write_links(robot, &links);
    if (robot->mesh_lines.size > 0) {
        mm_buffer_printf(out, "\n%s", robot->mesh_lines.bytes);
    }
    if (!style->only_declares) {
        mm_buffer_printf(out, "\n%srobot\n", mm_style_prefix(style));
    }
    mm_buffer_printf(out, "\ndef %srobot\n  push\n    rotate x -90deg   # a URDF has z up\n%s",
                     mm_style_prefix(style), mm_buffer_text(&links));
    mm_buffer_append_text(out, "  pop\nend\n");
    const bool has_memory = !links.failed && !robot->mesh_lines.failed && !out->failed;
    mm_buffer_free(&links);
    return is_written && (has_memory || mm_report_no_memory(robot->report));
}
