/* Finding a lane's pose, and the bones, clips and morph targets that a program asks for. */
#include "vm/base/number.h"
#include "vm/base/spelling.h"
#include "vm/base/text.h"
#include "vm/interpreter/rigs.h"

enum {
    MOST_LISTED = 8
};

static const char *const nouns[] = {"bone", "clip", "morph target"};

const mm_rig *mm_rig_of(const mm_mesh *mesh) {
    static const mm_rig empty = {.rest.rig = &empty};
    return mesh->rig ? mesh->rig : &empty;
}

const mm_posed_mesh *mm_lane_pose(mm_interpreter *vm, size_t lane) {
    const mm_posed_mesh *posed = (const mm_posed_mesh *)vm->stack.top->links->poses[lane];
    if (posed && !posed->is_locked) {
        return posed;
    }
    mm_interpreter_fail(vm,
                        posed ? "'%s' cannot run inside 'moveBone'; put it after the 'end'"
                              : "'%s' needs a rig, so 'useRig' must come first",
                        mm_opcode_describe((mm_opcode)vm->running->opcode)->name);
    return NULL;
}

static size_t count_of(const mm_rig *rig, mm_rig_part part) {
    return part == MM_RIG_BONE   ? rig->bones.count
           : part == MM_RIG_CLIP ? rig->clips.count
                                 : rig->morphs.count;
}

static const char *name_of(const mm_rig *rig, mm_rig_part part, size_t index) {
    return part == MM_RIG_BONE   ? rig->bones.items[index].name
           : part == MM_RIG_CLIP ? rig->clips.items[index].name
                                 : rig->morphs.items[index].name;
}

static bool contains_in_any_case(const char *text, const char *part) {
    const size_t size = strlen(part);
    for (size_t left = strlen(text); left >= size && size > 0; left--, text++) {
        if (mm_text_is_word(text, size, part)) {
            return true;
        }
    }
    return false;
}

/* Lists those that contain `wanted`, or all for NULL. It gives how many there are. */
static size_t list_names(const mm_rig *rig, mm_rig_part part, const char *wanted, mm_buffer *out) {
    size_t count = 0;
    for (size_t i = 0; i < count_of(rig, part); i++) {
        const char *name = name_of(rig, part, i);
        if ((!wanted || contains_in_any_case(name, wanted)) && count++ < MOST_LISTED) {
            mm_buffer_printf(out, "%s\"%s\"", count > 1 ? ", " : "", name);
        }
    }
    mm_buffer_append_text(out, count > MOST_LISTED ? " and more, which `mm dis` lists" : "");
    return count;
}

static bool fail_for_name(mm_interpreter *vm, const mm_mesh *mesh, mm_rig_part part,
                          const char *name) {
    const mm_rig *rig = mm_rig_of(mesh);
    mm_spelling spelling = mm_spelling_of(name, strlen(name));
    for (size_t i = 0; i < count_of(rig, part); i++) {
        mm_spelling_consider(&spelling, name_of(rig, part, i));
    }
    mm_buffer *names = &vm->text;
    mm_buffer_clear(names);
    if (spelling.nearest) {
        mm_buffer_printf(names, "\"%s\"", spelling.nearest);
    }
    const bool is_near = spelling.nearest || list_names(rig, part, name, names) > 0;
    if (!is_near && list_names(rig, part, NULL, names) == 0) {
        mm_buffer_append_text(names, "none");
    }
    return mm_interpreter_fail(vm, "the mesh '%s' has no %s \"%s\"; %s %s%s", mesh->name,
                               nouns[part], name, is_near ? "did you mean" : "it has",
                               mm_buffer_text(names), is_near ? "?" : "");
}

static bool find_name(mm_interpreter *vm, mm_rig_finder *finder, const char *name) {
    const mm_rig *rig = mm_rig_of(finder->mesh);
    const size_t size = strlen(name);
    finder->index = mm_names_find(&rig->numbers[finder->part], name, size);
    return finder->index != MM_NO_INDEX ? mm_interpreter_spend(vm, size / 8)
                                        : fail_for_name(vm, finder->mesh, finder->part, name);
}

bool mm_rig_find(mm_interpreter *vm, mm_rig_finder *finder, const mm_mesh *mesh, mm_value asked) {
    if (finder->mesh == mesh && finder->asked.kind == asked.kind &&
        finder->asked.number == asked.number) {
        return true;
    }
    finder->mesh = mesh;
    finder->asked = asked;
    if (asked.kind == MM_STRING) {
        return find_name(vm, finder, vm->program->strings.items[mm_handle_index(asked)]);
    }
    const size_t count = count_of(mm_rig_of(mesh), finder->part);
    if (!(asked.number >= 0 && asked.number < (double)count &&
          asked.number == floor(asked.number))) {
        return mm_interpreter_fail(
            vm, "the mesh '%s' has no %s number %s; it has %zu, counted from 0", mesh->name,
            nouns[finder->part], mm_number_short(asked.number).text, count);
    }
    finder->index = (uint32_t)asked.number;
    return true;
}
