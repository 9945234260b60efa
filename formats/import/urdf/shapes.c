/* The lines that draw a link's shapes. */
#include "formats/import/urdf/robot.h"
#include "vm/base/number.h"

void mm_robot_write_numbers(mm_buffer *out, size_t depth, const char *word, size_t count,
                            const double *values) {
    mm_write_indent(out, depth);
    mm_buffer_append_text(out, word);
    for (size_t i = 0; i < count; i++) {
        mm_buffer_printf(out, "%s %s", i > 0 ? "," : "", mm_number_exact(values[i]).text);
    }
    mm_buffer_append_char(out, '\n');
}

static void write_line(mm_buffer *out, size_t depth, const char *line) {
    mm_robot_write_numbers(out, depth, line, 0, NULL);
}

/* Roll, pitch and yaw turn about the parent's fixed x, y and z in that order. That is the same as
 * turning about the moving axes in the opposite order. */
bool mm_robot_write_origin(const mm_robot *robot, const mm_element *element, size_t depth,
                           mm_buffer *out) {
    static const char *const turns[] = {"rotate x", "rotate y", "rotate z"};
    const mm_element *origin = mm_xml_child(element, "origin");
    double place[3] = {0};
    double angles[3] = {0};
    if (!mm_robot_numbers(robot, origin, "xyz", 3, place) ||
        !mm_robot_numbers(robot, origin, "rpy", 3, angles)) {
        return false;
    }
    if (place[0] != 0 || place[1] != 0 || place[2] != 0) {
        mm_robot_write_numbers(out, depth, "translate", 3, place);
    }
    for (int axis = 2; axis >= 0; axis--) {
        if (angles[axis] != 0) {
            mm_robot_write_numbers(out, depth, turns[axis], 1, &angles[axis]);
        }
    }
    return true;
}

/* ---- Paint ---- */

static bool defines_paint(const mm_element *material) {
    return mm_xml_child(material, "color") || mm_xml_child(material, "texture");
}

static bool defines(const mm_element *material, const char *name) {
    const char *own = mm_xml_attribute(material, "name");
    return own && strcmp(own, name) == 0 && defines_paint(material);
}

/* A material that is only named is defined at the top level, or in another link. */
static const mm_element *find_definition(const mm_robot *robot, const char *name) {
    for (const mm_element *material = mm_xml_child(robot->root, "material"); material;
         material = mm_xml_next(material)) {
        if (defines(material, name)) {
            return material;
        }
    }
    for (size_t i = 0; i < robot->links.count; i++) {
        for (const mm_element *visual = mm_xml_child(robot->links.items[i].element, "visual");
             visual; visual = mm_xml_next(visual)) {
            if (defines(mm_xml_child(visual, "material"), name)) {
                return mm_xml_child(visual, "material");
            }
        }
    }
    return NULL;
}

static bool write_paint(mm_robot *robot, const mm_element *use, size_t depth, mm_buffer *out) {
    const char *name = mm_xml_attribute(use, "name");
    const bool is_only_named = name && *name != '\0' && !defines_paint(use);
    const mm_element *material = is_only_named ? find_definition(robot, name) : use;
    if (is_only_named && !material) {
        mm_robot_say(robot, MM_SEVERITY_WARNING, use,
                     "no material '%s' is defined, so it is left out", name);
    }
    const mm_element *color = mm_xml_child(material, "color");
    const mm_element *texture = mm_xml_child(material, "texture");
    double rgba[4] = {1, 1, 1, 1};
    const char *path = NULL;
    if (!mm_robot_numbers(robot, color, "rgba", 4, rgba) ||
        (texture && !mm_robot_find_file(robot, texture, &path))) {
        return false;
    }
    if (color || path) {
        mm_robot_write_numbers(out, depth, "color", rgba[3] == 1 ? 3 : 4, rgba);
    }
    if (path) {
        mm_write_indent(out, depth);
        mm_buffer_append_text(out, "useTexture ");
        mm_write_path(out, robot->options->output, path);
        mm_buffer_append_char(out, '\n');
    }
    return true;
}

/* ---- Geometry ---- */

static bool read_size(const mm_robot *robot, const mm_element *shape, const char *attribute,
                      size_t count, double *values) {
    return mm_xml_attribute(shape, attribute)
               ? mm_robot_numbers(robot, shape, attribute, count, values)
               : mm_robot_say(robot, MM_SEVERITY_ERROR, shape, "a %s needs a %s", shape->tag,
                              attribute);
}

static bool write_box(const mm_robot *robot, const mm_element *shape, size_t depth,
                      mm_buffer *out) {
    double corners[6] = {0};
    if (!read_size(robot, shape, "size", 3, corners + 3)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        corners[i + 3] /= 2;
        corners[i] = -corners[i + 3];
    }
    mm_robot_write_numbers(out, depth, "drawBox", 6, corners);
    return true;
}

/* A URDF's cylinder or capsule is centred on the origin, along z. */
static bool write_cylinder(const mm_robot *robot, const mm_element *shape, size_t depth,
                           mm_buffer *out) {
    double radius = 0;
    double length = 0;
    if (!read_size(robot, shape, "radius", 1, &radius) ||
        !read_size(robot, shape, "length", 1, &length)) {
        return false;
    }
    mm_robot_write_numbers(out, depth, "translate z", 1, &(double){-length / 2});
    if (strcmp(shape->tag, "capsule") == 0) {
        mm_robot_write_numbers(out, depth, "drawRod", 4, (double[]){0, 0, length, radius});
    } else {
        write_line(out, depth, "rotate x 90deg");
        mm_robot_write_numbers(out, depth, "drawCylinder", 2, (double[]){radius, length});
    }
    return true;
}

static bool write_mesh(const mm_robot *robot, const mm_element *shape, mm_urdf_mesh mesh,
                       size_t depth, mm_buffer *out) {
    double scale[3] = {1, 1, 1};
    if (!mm_robot_numbers(robot, shape, "scale", 3, scale)) {
        return false;
    }
    if (scale[0] != 1 || scale[1] != 1 || scale[2] != 1) {
        mm_robot_write_numbers(out, depth, "scale", 3, scale);
    }
    if (mesh.correction) {
        write_line(out, depth, mesh.correction);
    }
    mm_write_indent(out, depth);
    mm_buffer_printf(out, "texturedModel %s\n", mesh.name);
    return true;
}

static bool write_geometry(const mm_robot *robot, const mm_element *shape, mm_urdf_mesh mesh,
                           size_t depth, mm_buffer *out) {
    if (mesh.name) {
        return write_mesh(robot, shape, mesh, depth, out);
    }
    if (strcmp(shape->tag, "box") == 0) {
        return write_box(robot, shape, depth, out);
    }
    if (strcmp(shape->tag, "sphere") != 0) {
        return write_cylinder(robot, shape, depth, out);
    }
    double radius = 0;
    const bool is_read = read_size(robot, shape, "radius", 1, &radius);
    mm_robot_write_numbers(out, depth, "drawSphere", 1, &radius);
    return is_read;
}

static bool is_primitive(const mm_element *shape) {
    static const char *const tags[] = {"box", "sphere", "cylinder", "capsule"};
    for (size_t i = 0; i < MM_COUNT_OF(tags); i++) {
        if (strcmp(shape->tag, tags[i]) == 0) {
            return true;
        }
    }
    return false;
}

bool mm_robot_write_shape(mm_robot *robot, const mm_element *element, size_t depth,
                          mm_buffer *out) {
    const mm_element *geometry = mm_xml_child(element, "geometry");
    const mm_element *shape = geometry ? geometry->first_child : NULL;
    mm_urdf_mesh mesh = {0};
    if (shape && strcmp(shape->tag, "mesh") == 0) {
        const bool is_read = mm_robot_find_mesh(robot, shape, &mesh);
        if (!mesh.name || !is_read) {
            return is_read;
        }
    } else if (!shape || !is_primitive(shape)) {
        mm_robot_say(robot, MM_SEVERITY_WARNING, element,
                     "this has no box, sphere, cylinder, capsule or mesh, so it is left out");
        return true;
    }
    write_line(out, depth, "push");
    /* As in ROS's viewer, a model with materials of its own keeps them. */
    const bool is_written =
        mm_robot_write_origin(robot, element, depth + 1, out) &&
        (mesh.has_own_colors ||
         write_paint(robot, mm_xml_child(element, "material"), depth + 1, out)) &&
        write_geometry(robot, shape, mesh, depth + 1, out);
    write_line(out, depth, "pop");
    return is_written;
}
