/* Finding the meshes and textures that a URDF names. */
#include "formats/files/host.h"
#include "formats/import/urdf/robot.h"
#include "vm/base/text.h"

#include <stdio.h>

/* A COLLADA file says which way is up near its start. */
enum {
    COLLADA_HEAD = 1 << 16
};

typedef struct file_search {
    mm_robot *robot;
    const char *found; /* in the robot's arena */
    bool out_of_memory;
} file_search;

/* Looks for `written` in the folder that the first `size` bytes of `folder` name. */
static void look_in(file_search *search, const char *folder, size_t size, const char *written) {
    if (search->found) {
        return;
    }
    mm_buffer beside = {0};
    mm_buffer_printf(&beside, "%.*s%s", (int)size, folder,
                     size == 0 || folder[size - 1] == '/' ? "" : "/");
    char *path = beside.failed ? NULL : mm_files_resolve(NULL, mm_buffer_text(&beside), written);
    if (path && mm_path_exists(path)) {
        search->found = mm_arena_copy(&search->robot->arena, path, strlen(path));
        search->out_of_memory |= !search->found;
    }
    search->out_of_memory |= !path;
    free(path);
    mm_buffer_free(&beside);
}

/* In the URDF's own folder, and then in each above it. */
static void look_above(file_search *search, const char *written) {
    char *path = mm_path_canonical(search->robot->path);
    search->out_of_memory |= !path;
    for (size_t size = path ? strlen(path) : 0; size > 0; size--) {
        if (path[size - 1] == '/') {
            look_in(search, path, size, written);
        }
    }
    free(path);
}

/* `written` is PACKAGE/REST. A package's folder has often lost its name, as in a download, so REST
 * alone is tried last. */
static void look_in_package(file_search *search, const char *written) {
    const mm_urdf_options *options = search->robot->options;
    const size_t size = strcspn(written, "/");
    const char *rest = written + size + strspn(written + size, "/");
    for (size_t i = 0; i < options->package_count; i++) {
        const char *pair = options->packages[i];
        if (strncmp(pair, written, size) == 0 && pair[size] == '=') {
            look_in(search, pair + size + 1, strlen(pair + size + 1), rest);
        }
    }
    look_above(search, written);
    look_above(search, rest);
}

static const char *after(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

bool mm_robot_find_file(mm_robot *robot, const mm_element *element, const char **path) {
    const char *written = mm_xml_attribute(element, "filename");
    *path = NULL;
    if (!written || *written == '\0') {
        mm_robot_say(robot, MM_SEVERITY_WARNING, element,
                     "this %s has no filename, so it is left out", element->tag);
        return true;
    }
    file_search search = {.robot = robot};
    const char *packaged = after(written, "package://");
    const char *local = after(written, "file://");
    if (packaged) {
        look_in_package(&search, packaged);
    } else {
        look_above(&search, local ? local : written);
    }
    if (search.out_of_memory) {
        return mm_report_no_memory(robot->report);
    }
    *path = search.found;
    if (!*path && packaged) {
        mm_robot_say(robot, MM_SEVERITY_WARNING, element,
                     "cannot find '%s', so it is left out; give its folder with --package %.*s=DIR",
                     written, (int)strcspn(packaged, "/"), packaged);
    } else if (!*path) {
        mm_robot_say(robot, MM_SEVERITY_WARNING, element, "cannot find '%s', so it is left out",
                     written);
    }
    return true;
}

/* Loading stands a COLLADA model up along y, whereas a URDF takes its coordinates as they are. */
static const char *collada_correction(const char *path) {
    char head[COLLADA_HEAD] = "";
    FILE *file = fopen(path, "rb");
    if (file) {
        head[fread(head, 1, sizeof head - 1, file)] = '\0';
        fclose(file);
    }
    const char *axis = strstr(head, "<up_axis>");
    axis = axis ? axis + strlen("<up_axis>") : "";
    axis += strspn(axis, " \t\r\n");
    return *axis == 'Z' ? "rotate x 90deg" : *axis == 'X' ? "rotate z -90deg" : NULL;
}

static bool declare_mesh(mm_robot *robot, const char *path, mm_urdf_mesh *mesh) {
    const char *name = mm_path_base_name(path);
    const char *dot = strrchr(name, '.');
    const char *extension = dot ? dot : name + strlen(name);
    mesh->name = mm_robot_declare(robot, name, (size_t)(extension - name));
    if (!mesh->name) {
        return false;
    }
    const bool is_collada = mm_text_is_word(extension, strlen(extension), ".dae");
    mesh->correction = is_collada ? collada_correction(path) : NULL;
    mesh->has_own_colors = is_collada || mm_text_is_word(extension, strlen(extension), ".glb") ||
                           mm_text_is_word(extension, strlen(extension), ".gltf");
    mm_buffer_printf(&robot->mesh_lines, "mesh %s = ", mesh->name);
    mm_write_path(&robot->mesh_lines, robot->options->output, path);
    mm_buffer_append_char(&robot->mesh_lines, '\n');
    return true;
}

bool mm_robot_find_mesh(mm_robot *robot, const mm_element *element, mm_urdf_mesh *mesh) {
    const char *written = mm_xml_attribute(element, "filename");
    written = written ? written : "";
    const uint32_t known = mm_names_find(&robot->meshes, written, strlen(written));
    if (known != MM_NO_INDEX) {
        *mesh = robot->mesh_list.items[known];
        return true;
    }
    *mesh = (mm_urdf_mesh){0};
    const char *path;
    if (!mm_robot_find_file(robot, element, &path) || (path && !declare_mesh(robot, path, mesh))) {
        return false;
    }
    const uint32_t index = (uint32_t)robot->mesh_list.count;
    return (mm_array_push(&robot->mesh_list, *mesh) &&
            mm_names_put(&robot->meshes, written, strlen(written), index)) ||
           mm_report_no_memory(robot->report);
}
