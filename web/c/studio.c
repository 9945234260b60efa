#include "web/c/studio.h"

#include "formats/files/file.h"
#include "web/c/names.h"

#include <string.h>

static mm_studio *studio;

/* A studio borrows the world that it starts with, until it is freed. */
static mm_world *first_world;
static mm_program *first_program;

mm_studio *web_studio(void) {
    return studio;
}

/* ---- The program's files ---- */

/* A .mmb names its sources from the main file's folder; messages should give the page's paths. */
static void place_sources(mm_program *program, const char *main) {
    mm_buffer joined = {0};
    for (size_t i = 0; i < program->sources.count; i++) {
        mm_source *source = &program->sources.items[i];
        const bool is_std = i > 0 && strncmp(source->name, "std/", strlen("std/")) == 0;
        mm_buffer_clear(&joined);
        mm_buffer_append(&joined, main, is_std ? 0 : mm_path_folder_size(main));
        mm_buffer_append_text(&joined, source->name);
        char *path = joined.failed ? NULL : mm_path_normalise(joined.bytes);
        source->path = path ? mm_arena_copy(&program->arena, path, strlen(path)) : NULL;
        free(path);
    }
    mm_buffer_free(&joined);
}

const char *web_source_path(const mm_program *program, uint32_t source) {
    const mm_source *found = &program->sources.items[source];
    return found->path ? found->path : found->name;
}

uint32_t web_find_source(const mm_program *program, const char *path) {
    for (uint32_t source = 0; source < program->sources.count; source++) {
        if (strcmp(web_source_path(program, source), path) == 0) {
            return source;
        }
    }
    return MM_NO_INDEX;
}

void web_source(const char *path) {
    const mm_program *program = studio->session.program;
    const uint32_t source = web_find_source(program, path);
    web_json_string(web_reply(), NULL,
                    source == MM_NO_INDEX ? NULL : program->sources.items[source].text);
}

void web_write_line(mm_buffer *out, const char *key, mm_place place) {
    if (place.line == 0) {
        web_json_null(out, key);
        return;
    }
    web_json_open(out, key, '{');
    web_json_string(out, "file", web_source_path(studio->session.program, place.source));
    web_json_count(out, "line", place.line);
    web_json_close(out, '}');
}

/* ---- Running ---- */

/* The user's choice of panel and overlays outlasts the program. */
static void carry_settings(mm_studio *to, const mm_studio *from) {
    to->panel = from->panel;
    to->debugger.page = from->debugger.page;
    memcpy(to->overlays.shows, from->overlays.shows, sizeof to->overlays.shows);
}

static bool start(mm_program *program, double time, bool paused) {
    const mm_limits limits = web_limits();
    mm_world *world = mm_world_new(program, 0, &limits);
    if (!world) {
        mm_program_free(program);
        return mm_report_no_memory(web_report());
    }
    mm_world_set_print(world, web_print, NULL);
    const bool fixes_quality = studio && studio->adaptive.is_fixed;
    const mm_studio_setup setup = {.title = "",
                                   .world = world,
                                   .time = time,
                                   .paused = paused,
                                   .fixes_quality = fixes_quality,
                                   .quality =
                                       fixes_quality ? studio->adaptive.quality : MM_QUALITY_BEST,
                                   .print = web_print,
                                   .progress = WEB_NEVER_CANCELS};
    mm_studio *next = mm_studio_new(&setup, web_report());
    if (!next) {
        mm_world_free(world);
        mm_program_free(program);
        return false;
    }
    if (studio) {
        carry_settings(next, studio);
    }
    mm_studio_free(studio);
    studio = next;
    mm_world_free(first_world);
    mm_program_free(first_program);
    first_world = world;
    first_program = program;
    return true;
}

bool web_run(const void *bytes, size_t size, const char *names, size_t names_size, const char *main,
             bool is_fresh, double time, bool paused) {
    const mm_limits limits = web_limits();
    mm_program *program = mm_program_load(bytes, size, main, &limits, web_report());
    if (!program) {
        return false;
    }
    place_sources(program, main);
    web_read_names(program, names, names_size);
    const bool is_shown = is_fresh || !studio ? start(program, time, paused)
                                              : mm_studio_load(studio, program, web_report());
    if (is_shown) {
        mm_renderer_forget_program(web_renderer());
    }
    return is_shown;
}

/* ---- Frames ---- */

void web_resize(int width, int height, float em) {
    mm_studio_resize(studio, width, height, em);
}

bool web_advance(double seconds) {
    return mm_studio_advance(studio, seconds) || studio->timeline.playing;
}

web_drawn web_draw_picture(bool is_lost) {
    studio->picture_is_stale |= is_lost;
    if (!mm_studio_picture(studio)) {
        return WEB_NOT_DRAWN;
    }
    mm_render_options options = studio->picture;
    options.to_window = true;
    return web_draw(studio->session.frame, options);
}

void web_add_cost(double world, double picture, double interval) {
    const double total = world + picture;
    mm_studio_add_cost(studio, (mm_cost){world, picture, total, fmax(interval, total)});
}

void web_take_notice(void) {
    mm_buffer *text = &studio->notifications.line.text;
    web_json_string(web_reply(), NULL, text->size > 0 ? text->bytes : NULL);
    mm_buffer_clear(text);
}

/* ---- For exports ---- */

/* A slider holds for all times, unless it is an event of the input. */
static void write_sets(mm_buffer *out) {
    const mm_program *program = studio->session.program;
    web_json_open(out, "sets", '[');
    for (uint32_t id = 0; id < program->variables.count; id++) {
        const mm_variable *variable = &program->variables.items[id];
        const bool is_param = variable->form == MM_VARIABLE_PARAM;
        const double value = is_param ? mm_session_variable(&studio->session, id, 0) : 0;
        if (is_param && value != variable->initial) {
            web_json_open(out, NULL, '[');
            web_json_string(out, NULL, variable->name);
            web_json_number(out, NULL, value);
            web_json_close(out, ']');
        }
    }
    web_json_close(out, ']');
}

/* As its bytes, which only film.c reads, in another copy of this same module. */
static void write_camera(mm_buffer *out) {
    const unsigned char *bytes = (const unsigned char *)&studio->camera;
    web_json_open(out, "view", '[');
    for (size_t i = 0; i < sizeof studio->camera; i++) {
        web_json_count(out, NULL, bytes[i]);
    }
    web_json_close(out, ']');
}

void web_describe_scene(void) {
    mm_buffer *out = web_reply();
    mm_buffer input = {0};
    mm_world_write_input(studio->session.world, &input);
    web_json_open(out, NULL, '{');
    web_json_number(out, "time", studio->session.time);
    write_sets(out);
    web_json_string(out, "input", mm_buffer_text(&input));
    if (studio->camera.is_moved) {
        write_camera(out);
    } else {
        web_json_null(out, "view");
    }
    web_json_close(out, '}');
    out->failed |= input.failed;
    mm_buffer_free(&input);
}
