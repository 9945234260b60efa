#include "grammar/tree/assembly.h"

#include <string.h>

void mm_abandon(mm_assembly *assembly) {
    longjmp(*assembly->escape, 1);
}

void mm_abandon_for_memory(mm_assembly *assembly) {
    assembly->lacks_memory = true;
    mm_abandon(assembly);
}

static bool run_until_abandoned(mm_assembly *assembly, mm_assembly_stage *stage, void *state) {
    if (setjmp(*assembly->escape) != 0) {
        return false;
    }
    stage(assembly, state);
    return true;
}

bool mm_attempt(mm_assembly *assembly, mm_assembly_stage *stage, void *state) {
    jmp_buf escape;
    jmp_buf *const outer = assembly->escape;
    assembly->escape = &escape;
    const bool is_done = !assembly->lacks_memory && run_until_abandoned(assembly, stage, state);
    assembly->escape = outer;
    const mm_file_host *files = assembly->options.files;
    if (files && files->lacks_memory && *files->lacks_memory) {
        *files->lacks_memory = false;
        assembly->lacks_memory = true;
    }
    assembly->lacks_memory |= assembly->report.blames_memory;
    return is_done && !assembly->lacks_memory;
}

static bool ask_caller(size_t done, size_t total, void *user) {
    mm_assembly *assembly = user;
    assembly->is_interrupted =
        assembly->is_interrupted || !mm_progress_step(&assembly->options.progress, done, total);
    return !assembly->is_interrupted;
}

mm_progress mm_assembly_progress(mm_assembly *assembly) {
    return (mm_progress){assembly->options.progress.step ? ask_caller : NULL, assembly};
}

void mm_check_progress(mm_assembly *assembly) {
    if (!ask_caller(0, 0, assembly)) {
        mm_abandon(assembly);
    }
}

void *mm_allocate(mm_assembly *assembly, size_t count, size_t item_size) {
    void *items = mm_arena_zeroed(&assembly->arena, count > 0 ? count : 1, item_size);
    mm_need(assembly, items != NULL);
    return items;
}

void *mm_allocate_in_program(mm_assembly *assembly, size_t count, size_t item_size) {
    void *items = mm_arena_zeroed(&assembly->program->arena, count > 0 ? count : 1, item_size);
    mm_need(assembly, items != NULL);
    return items;
}

const char *mm_keep_text(mm_assembly *assembly, const char *text) {
    const char *copy = mm_arena_copy(&assembly->program->arena, text, strlen(text));
    mm_need(assembly, copy != NULL);
    return copy;
}

mm_value mm_string_value(mm_assembly *assembly, const char *text) {
    const size_t size = strlen(text);
    uint32_t index = mm_names_find(&assembly->strings, text, size);
    if (index == MM_NO_INDEX) {
        const char *kept = mm_keep_text(assembly, text);
        index = (uint32_t)assembly->program->strings.count;
        mm_append(assembly, &assembly->program->strings, kept);
        mm_need(assembly, mm_names_put(&assembly->strings, kept, size, index));
    }
    return mm_handle_value(MM_STRING, index);
}

void *mm_defer(mm_assembly *assembly, size_t size, void (*release)(void *state)) {
    mm_deferred *deferred = mm_allocate(assembly, 1, sizeof *deferred);
    *deferred = (mm_deferred){release, mm_allocate(assembly, 1, size), assembly->deferred};
    assembly->deferred = deferred;
    return deferred->state;
}

void mm_keep_meaning(mm_assembly *assembly, mm_place place, mm_meaning meaning) {
    if (!assembly->is_for_editor) {
        return;
    }
    mm_text_file *file = &assembly->files.items[place.source];
    if (!file->meanings) {
        file->meanings = mm_allocate(assembly, file->tokens.count, sizeof *file->meanings);
    }
    file->meanings[mm_tokens_before(&file->tokens, place)] = meaning;
}

void mm_assembly_start(mm_assembly *assembly, const mm_assembly_options *options) {
    *assembly = (mm_assembly){.options = *options,
                              .limits = mm_limits_or_defaults(options->limits),
                              .program = mm_program_new(),
                              .report.keeps_records = true};
    assembly->budget.limits = &assembly->limits;
    assembly->lacks_memory = !assembly->program || !mm_vocabulary_start(&assembly->vocabulary);
}

void mm_assembly_release(mm_assembly *assembly) {
    for (const mm_deferred *deferred = assembly->deferred; deferred; deferred = deferred->next) {
        deferred->release(deferred->state);
    }
    mm_program_free(assembly->program);
    mm_arena_free(&assembly->arena);
    mm_report_release(&assembly->report);
    free(assembly->groups.items);
    mm_buffer_free(&assembly->phrase);
    mm_vocabulary_free(&assembly->vocabulary);
    for (size_t i = 0; i < assembly->files.count; i++) {
        free(assembly->files.items[i].tokens.items);
        free(assembly->files.items[i].comments.items);
        free(assembly->files.items[i].statements.items);
    }
    free(assembly->files.items);
    mm_names_free(&assembly->includes);
    free(assembly->symbols.items);
    free(assembly->order.items);
    free(assembly->variables.items);
    free(assembly->states.items);
    free(assembly->kinds.items);
    free(assembly->shots.items);
    free(assembly->reaches.items);
    free(assembly->elements.items);
    mm_names_free(&assembly->strings);
    mm_names_free(&assembly->named_textures);
    mm_names_free(&assembly->named_meshes);
}
