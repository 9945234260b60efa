/* The studio's state, as the parts of StudioState in web/src/engine/types.ts. */
#include "render/studio/describe.h"
#include "render/studio/gizmos.h"
#include "web/c/step.h"

#include <string.h>

enum {
    DEEPEST_JOINT = 64,
    MOST_JOINTS = 2000
};

/* ---- The program and its clock ---- */

static void write_variable(mm_buffer *out, const mm_variable *variable) {
    const bool is_formula = variable->form == MM_VARIABLE_FORMULA;
    web_json_open(out, NULL, '{');
    web_json_string(out, "name", variable->name);
    web_json_string(out, "form", is_formula ? "formula" : mm_variable_form_name(variable));
    web_json_number(out, "initial", variable->initial);
    web_json_number(out, "low", variable->low);
    web_json_number(out, "high", variable->high);
    web_json_close(out, '}');
}

static void write_program(mm_buffer *out, const mm_studio *studio) {
    const mm_program *program = studio->session.program;
    web_json_number(out, "duration", program->duration);
    web_json_bool(out, "isGame", studio->timeline.is_game);
    web_json_bool(out, "locksPointer", studio->player.reads.motion);
    web_json_bool(out, "writesText",
                  mm_program_uses(program, MM_OP_TEXT) || mm_program_uses(program, MM_OP_LABEL));
    web_json_open(out, "keys", '[');
    for (mm_key key = 0; key < MM_KEY_COUNT; key++) {
        if (mm_player_reads(&studio->player, key)) {
            web_json_string(out, NULL, mm_key_name(key));
        }
    }
    web_json_close(out, ']');
    web_json_open(out, "variables", '[');
    for (size_t id = 0; id < program->variables.count; id++) {
        write_variable(out, &program->variables.items[id]);
    }
    web_json_close(out, ']');
}

static void write_timeline(mm_buffer *out, const mm_studio *studio) {
    const mm_timeline *timeline = &studio->timeline;
    const mm_session *session = &studio->session;
    web_json_number(out, "time", session->time);
    web_json_bool(out, "playing", timeline->playing);
    web_json_number(out, "speed", timeline->speed);
    web_json_bool(out, "loops", timeline->loops);
    web_json_number(out, "start", timeline->span.start);
    web_json_number(out, "length", timeline->span.length);
    web_json_number(out, "reached", timeline->reached);
    web_json_number(out, "seeking",
                    session->is_seeking ? mm_session_seek_time(session) / session->goal : NAN);
    web_json_bool(out, "replaying", mm_player_is_replaying(session->world));
}

static void write_view(mm_buffer *out, const mm_studio *studio) {
    web_json_string(out, "panel", WEB_PANELS[studio->panel]);
    web_json_string(out, "phase", WEB_PHASES[studio->debugger.stepper.phase]);
    web_json_open(out, "overlays", '[');
    for (size_t overlay = 0; overlay < MM_COUNT_OF(WEB_OVERLAYS); overlay++) {
        if (studio->overlays.shows[overlay]) {
            web_json_string(out, NULL, WEB_OVERLAYS[overlay]);
        }
    }
    web_json_close(out, ']');
    web_json_bool(out, "hasCamera", studio->session.frame->camera != NULL);
    web_json_bool(out, "isFree", studio->camera.is_free);
    web_json_string(out, "quality", WEB_QUALITIES[studio->adaptive.quality]);
    web_json_bool(out, "qualityIsFixed", studio->adaptive.is_fixed);
}

static void write_speed(mm_buffer *out, const mm_studio *studio) {
    const mm_cost usual = mm_adaptive_quality_usual(&studio->adaptive);
    web_json_number(out, "world", usual.world);
    web_json_number(out, "picture", usual.picture);
    web_json_number(out, "interval", usual.interval);
}

/* ---- Variables ---- */

static void write_values(mm_buffer *out, const mm_studio *studio) {
    const mm_session *session = &studio->session;
    const mm_program *program = session->program;
    web_json_open(out, "variables", '[');
    for (uint32_t id = 0; id < program->variables.count; id++) {
        web_json_number(out, NULL, mm_session_variable(session, id, session->time));
    }
    web_json_close(out, ']');
    web_json_open(out, "state", '[');
    for (uint32_t id = 0; id < program->states.count && session->frame != session->blank; id++) {
        const mm_value value = mm_world_state_at(session->world, id);
        web_json_open(out, NULL, '{');
        web_json_string(out, "name", mm_phrase_state(program, id).text);
        web_json_string(out, "value", mm_phrase_value(program, value).text);
        web_json_close(out, '}');
    }
    web_json_close(out, ']');
}

static void write_curves(mm_buffer *out, const mm_studio *studio) {
    const mm_curves *curves = &studio->curves;
    web_json_open(out, "keys", '[');
    for (size_t i = 0; i < MM_COUNT_OF(curves->keys); i++) {
        if (!isnan(curves->keys[i])) {
            web_json_number(out, NULL, curves->keys[i]);
        }
    }
    web_json_close(out, ']');
    web_json_number(out, "low", curves->low);
    web_json_number(out, "high", curves->high);
    web_json_open(out, "plots", '[');
    for (size_t slot = 0; slot < MM_MOST_CURVES; slot++) {
        const mm_plot *plot = &curves->plots[slot];
        if (mm_plot_is_used(plot)) {
            web_json_open(out, NULL, '{');
            web_json_string(out, "name", plot->name.bytes);
            web_json_count(out, "slot", slot);
            web_json_numbers(out, "values", plot->values, MM_CURVE_SAMPLES);
            web_json_close(out, '}');
        }
    }
    web_json_close(out, ']');
}

/* ---- Joints ---- */

static void write_joint_row(mm_buffer *out, const mm_studio *studio, const mm_joint *joint) {
    web_json_open(out, NULL, '{');
    web_json_string(out, "name", joint->name);
    web_json_number(out, "depth", mm_joint_depth(joint, DEEPEST_JOINT));
    if (!joint->parent && joint->actor != 0) {
        const char *kind = mm_world_actor_kind(studio->session.world, joint->actor);
        web_json_string(out, "owner",
                        mm_phrase_of("%s %llu", kind, (unsigned long long)joint->actor).text);
    } else {
        web_json_null(out, "owner");
    }
    web_json_close(out, '}');
}

static void write_joints(mm_buffer *out, const mm_studio *studio) {
    const mm_frame *frame = studio->session.frame;
    web_json_count(out, "count", frame->joint_count);
    web_json_open(out, "rows", '[');
    for (size_t i = 0; i < frame->joint_count && i < MOST_JOINTS; i++) {
        write_joint_row(out, studio, mm_frame_joint(frame, i));
    }
    web_json_close(out, ']');
}

static void write_chosen_joint(mm_buffer *out, const mm_studio *studio) {
    const mm_frame *frame = studio->session.frame;
    const mm_joint *joint = mm_trail_joint(&studio->trail, frame);
    size_t index = 0;
    while (mm_frame_joint(frame, index) != joint) {
        index++;
    }
    web_json_count(out, "index", index);
    web_json_string(out, "name", joint->name);
    web_write_matrix(out, "matrix", &joint->matrix);
    web_write_place(out, "place", joint->pc);
}

/* ---- Gizmos ---- */

static void write_gizmo(const mm_gizmo *gizmo, void *user) {
    static const char *const kinds[] = {[MM_GIZMO_LINE] = "line",
                                        [MM_GIZMO_TRIANGLE] = "triangle",
                                        [MM_GIZMO_DISC] = "disc",
                                        [MM_GIZMO_LABEL] = "label"};
    const mm_pixel *at = gizmo->points;
    const double points[] = {at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y};
    mm_buffer *out = user;
    web_json_open(out, NULL, '{');
    web_json_string(out, "kind", kinds[gizmo->kind]);
    web_json_numbers(out, "points", points, MM_COUNT_OF(points));
    web_json_number(out, "color", gizmo->color);
    web_json_number(out, "size", gizmo->size);
    web_json_string(out, "text", gizmo->text ? gizmo->text : "");
    web_json_number(out, "across", gizmo->across);
    web_json_close(out, '}');
}

/* ---- By name ---- */

static bool shows_variables(const mm_studio *studio) {
    return studio->panel == MM_PANEL_VARIABLES;
}

static bool shows_scene(const mm_studio *studio) {
    return studio->panel == MM_PANEL_SCENE;
}

static bool shows_chosen_joint(const mm_studio *studio) {
    return shows_scene(studio) && mm_trail_joint(&studio->trail, studio->session.frame);
}

static const struct {
    const char *name;
    void (*write_members)(mm_buffer *out, const mm_studio *studio);
    bool (*is_there)(const mm_studio *studio); /* NULL for always */
} OBJECTS[] = {{"program", write_program, NULL},
               {"timeline", write_timeline, NULL},
               {"view", write_view, NULL},
               {"speed", write_speed, NULL},
               {"curves", write_curves, NULL},
               {"values", write_values, shows_variables},
               {"step", web_write_step, mm_studio_has_step},
               {"joints", write_joints, shows_scene},
               {"chosenJoint", write_chosen_joint, shows_chosen_joint}};

void web_state(const char *part) {
    const mm_studio *studio = web_studio();
    mm_buffer *out = web_reply();
    if (strcmp(part, "messages") == 0) {
        web_write_messages(out, &studio->session.report);
        return;
    }
    if (strcmp(part, "gizmos") == 0) {
        web_json_open(out, NULL, '[');
        mm_studio_gizmos(studio, write_gizmo, out);
        web_json_close(out, ']');
        return;
    }
    for (size_t i = 0; i < MM_COUNT_OF(OBJECTS); i++) {
        if (strcmp(OBJECTS[i].name, part) == 0 &&
            (!OBJECTS[i].is_there || OBJECTS[i].is_there(studio))) {
            web_json_open(out, NULL, '{');
            OBJECTS[i].write_members(out, studio);
            web_json_close(out, '}');
            return;
        }
    }
    web_json_null(out, NULL);
}
