#include "formats/import/urdf/robot.h"

#include "vm/base/number.h"
#include "vm/base/text.h"

#include <math.h>

/* Any product of two such numbers still fits a float. */
static const double LARGEST_NUMBER = 1e19;

bool mm_robot_say(const mm_robot *robot, mm_severity severity, const mm_element *element,
                  const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mm_report_vat(robot->report, severity,
                  mm_locate(robot->path, robot->text.bytes, element->offset), format, arguments);
    va_end(arguments);
    return false;
}

static bool refuse_xacro(const mm_robot *robot, const mm_element *element) {
    return mm_robot_say(robot, MM_SEVERITY_ERROR, element,
                        "this is xacro, a template for a URDF. Expand it first, with ROS's command "
                        "'xacro FILE > robot.urdf', and import that");
}

/* Whether the document has an element or a substitution that only xacro knows, and if so where. */
static const mm_element *find_xacro(const mm_element *root) {
    for (const mm_element *element = root; element;) {
        if (strncmp(element->tag, "xacro:", strlen("xacro:")) == 0) {
            return element;
        }
        const char *filename = mm_xml_attribute(element, "filename");
        if (filename && strcmp(element->tag, "mesh") == 0 && strstr(filename, "$(")) {
            return element;
        }
        const mm_element *next = element->first_child;
        for (; !next && element != root; element = element->parent) {
            next = element->next;
        }
        element = next;
    }
    return NULL;
}

bool mm_robot_numbers(const mm_robot *robot, const mm_element *element, const char *attribute,
                      size_t count, double *values) {
    const char *const text = mm_xml_attribute(element, attribute);
    if (!text) {
        return true;
    }
    const char *rest = text + strspn(text, " ");
    bool fits = true;
    for (size_t i = 0; fits && i < count; i++) {
        const size_t size = strcspn(rest, " ");
        fits = size > 0 && mm_number_parse(rest, size, &values[i]) == size &&
               fabs(values[i]) <= LARGEST_NUMBER;
        rest += size + strspn(rest + size, " ");
    }
    if (fits && *rest == '\0') {
        return true;
    }
    if (strstr(text, "${")) {
        return refuse_xacro(robot, element);
    }
    return mm_robot_say(robot, MM_SEVERITY_ERROR, element, "%s is '%.80s', but must be %s",
                        attribute, text,
                        count == 1   ? "a number, such as 0.5"
                        : count == 3 ? "three numbers with spaces between, such as 0 0.5 1"
                                     : "four numbers with spaces between, such as 0 0.5 1 1");
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool fits_a_name(const mm_robot *robot, const char *character, size_t size) {
    if (size == 1) {
        return is_digit(*character) || ((*character | 0x20) >= 'a' && (*character | 0x20) <= 'z');
    }
    char trial[8] = "_";
    memcpy(trial + 1, character, size);
    trial[size + 1] = '_';
    return robot->options->is_free_name(trial);
}

static bool is_available(const mm_robot *robot, const mm_buffer *name) {
    return name->size > 0 && !is_digit(name->bytes[0]) &&
           mm_names_find(&robot->declared, name->bytes, name->size) == MM_NO_INDEX &&
           robot->options->is_free_name(name->bytes);
}

const char *mm_robot_declare(mm_robot *robot, const char *wanted, size_t size) {
    mm_buffer name = {0};
    mm_buffer_append_text(&name, mm_style_prefix(&robot->options->style));
    const size_t start = name.size;
    for (size_t at = 0, step; at < size; at += step) {
        step = mm_text_character(wanted + at, size - at, &(uint32_t){0});
        const bool fits = step > 0 && fits_a_name(robot, wanted + at, step);
        mm_buffer_append(&name, fits ? wanted + at : "_", fits ? step : 1);
        step += step == 0;
    }
    while (!name.failed && !is_available(robot, &name)) {
        mm_buffer_append_char(&name, '_');
        if (!name.failed) {
            memmove(name.bytes + start + 1, name.bytes + start, name.size - start - 1);
            name.bytes[start] = '_';
        }
    }
    const char *kept = name.failed ? NULL : mm_arena_copy(&robot->arena, name.bytes, name.size);
    if (!kept || !mm_names_put(&robot->declared, kept, name.size, 0)) {
        kept = NULL;
        mm_report_no_memory(robot->report);
    }
    mm_buffer_free(&name);
    return kept;
}

static bool convert(mm_robot *robot, mm_buffer *out) {
    robot->root = mm_xml_read(&robot->text, robot->path, &robot->arena, robot->report);
    if (!robot->root) {
        return false;
    }
    const mm_element *xacro = find_xacro(robot->root);
    if (xacro) {
        return refuse_xacro(robot, xacro);
    }
    if (strcmp(robot->root->tag, "robot") != 0) {
        return mm_robot_say(robot, MM_SEVERITY_ERROR, robot->root,
                            "a URDF starts with <robot>, not <%s>", robot->root->tag);
    }
    return mm_robot_read(robot) && mm_robot_write(robot, out);
}

bool mm_urdf_convert(const void *bytes, size_t size, const char *path,
                     const mm_urdf_options *options, mm_buffer *out, mm_report *report) {
    mm_robot robot = {.path = path, .options = options, .report = report};
    const bool converted =
        mm_text_decode(bytes, size, path, &robot.text, report) && convert(&robot, out);
    mm_buffer_free(&robot.text);
    mm_buffer_free(&robot.mesh_lines);
    mm_arena_free(&robot.arena);
    mm_names_free(&robot.declared);
    mm_names_free(&robot.meshes);
    free(robot.links.items);
    free(robot.joints.items);
    free(robot.mesh_list.items);
    return converted;
}
