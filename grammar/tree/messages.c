/* The stages find faults in their own order, so messages are held back, and sorted at the end. */
#include "grammar/tree/assembly.h"

#include "vm/base/text.h"

#include <string.h>

/* Of errors, and of warnings. */
enum {
    MOST_MESSAGES = 50
};

const mm_text_file *mm_find_lines(mm_assembly *assembly, uint32_t source) {
    mm_text_file *file = &assembly->files.items[source];
    if (file->lines) {
        return file;
    }
    const char *text = assembly->program->sources.items[source].text;
    file->line_count = 1;
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
        file->line_count++;
    }
    file->lines = mm_allocate(assembly, file->line_count, sizeof *file->lines);
    file->lines[0] = text;
    for (size_t i = 1; i < file->line_count; i++) {
        file->lines[i] = file->lines[i - 1] + strcspn(file->lines[i - 1], "\n") + 1;
    }
    return file;
}

static mm_location locate(mm_assembly *assembly, mm_place place) {
    return (mm_location){assembly->program->sources.items[place.source].path, place.line,
                         place.column,
                         mm_find_lines(assembly, place.source)->lines[place.line - 1]};
}

const char *mm_text_at(mm_assembly *assembly, mm_place place) {
    const char *text = locate(assembly, place).line_text;
    for (uint32_t column = 1; column < place.column && *text != '\0'; column++) {
        do {
            text++;
        } while (!mm_starts_character(*text));
    }
    return text;
}

static mm_location start(mm_assembly *assembly, mm_place place, mm_severity severity) {
    const mm_location where = locate(assembly, place);
    const size_t first = assembly->report.messages.count;
    const size_t count = assembly->groups.count;
    if (count > 0 && assembly->groups.items[count - 1].first == first) {
        assembly->groups.count--; /* nothing came of the last one */
    }
    mm_append(assembly, &assembly->groups, (mm_message_group){place, severity, first, 0});
    return where;
}

bool mm_has_too_many_errors(const mm_assembly *assembly) {
    return assembly->report.errors >= MOST_MESSAGES;
}

static void stop_after_too_many_errors(mm_assembly *assembly) {
    if (mm_has_too_many_errors(assembly) && !assembly->is_for_editor) {
        mm_abandon(assembly);
    }
}

mm_location mm_message_start(mm_assembly *assembly, mm_place place) {
    stop_after_too_many_errors(assembly);
    return start(assembly, place, MM_SEVERITY_NOTE);
}

static bool is_repeated(const mm_assembly *assembly, mm_place place, mm_severity severity) {
    for (size_t i = 0; i < assembly->groups.count; i++) {
        const mm_message_group *group = &assembly->groups.items[i];
        if (group->severity == severity && memcmp(&group->place, &place, sizeof place) == 0) {
            return true;
        }
    }
    return false;
}

/* Where the message goes; with no file if it is left out. */
static mm_location admit(mm_assembly *assembly, mm_place place, mm_severity severity) {
    if (severity == MM_SEVERITY_ERROR) {
        stop_after_too_many_errors(assembly);
    }
    const size_t shown =
        severity == MM_SEVERITY_ERROR ? assembly->report.errors : assembly->report.warnings;
    assembly->drops_notes = shown >= MOST_MESSAGES || is_repeated(assembly, place, severity);
    return assembly->drops_notes ? (mm_location){0} : start(assembly, place, severity);
}

static void write_message(mm_assembly *assembly, mm_severity severity, mm_location where,
                          const char *format, va_list arguments) {
    if (where.file) {
        mm_report_vat(&assembly->report, severity, where, format, arguments);
    }
}

void mm_error_at(mm_assembly *assembly, mm_place place, const char *format, ...) {
    const mm_location where = admit(assembly, place, MM_SEVERITY_ERROR);
    va_list arguments;
    va_start(arguments, format);
    write_message(assembly, MM_SEVERITY_ERROR, where, format, arguments);
    va_end(arguments);
}

void mm_warning_at(mm_assembly *assembly, mm_place place, const char *format, ...) {
    const mm_location where = admit(assembly, place, MM_SEVERITY_WARNING);
    va_list arguments;
    va_start(arguments, format);
    write_message(assembly, MM_SEVERITY_WARNING, where, format, arguments);
    va_end(arguments);
}

void mm_note_at(mm_assembly *assembly, mm_place place, const char *format, ...) {
    const mm_location where = assembly->drops_notes ? (mm_location){0} : locate(assembly, place);
    va_list arguments;
    va_start(arguments, format);
    write_message(assembly, MM_SEVERITY_NOTE, where, format, arguments);
    va_end(arguments);
}

void mm_offer_fix(mm_assembly *assembly, const char *format, ...) {
    mm_report *report = &assembly->report;
    if (assembly->drops_notes || report->text.failed) {
        return;
    }
    mm_buffer fix = {0};
    va_list arguments;
    va_start(arguments, format);
    mm_buffer_vprintf(&fix, format, arguments);
    va_end(arguments);
    const char *kept =
        fix.failed ? NULL : mm_arena_copy(&report->strings, mm_buffer_text(&fix), fix.size);
    mm_buffer_free(&fix);
    mm_need(assembly, kept != NULL);
    report->messages.items[assembly->groups.items[assembly->groups.count - 1].first].fix = kept;
}

void mm_forget_messages(mm_assembly *assembly) {
    mm_need(assembly, !assembly->report.text.failed && !assembly->report.blames_memory);
    mm_report_clear(&assembly->report);
    assembly->groups.count = 0;
}

mm_buffer *mm_phrase_start(mm_assembly *assembly) {
    mm_buffer_clear(&assembly->phrase);
    return &assembly->phrase;
}

const char *mm_phrase_text(mm_assembly *assembly) {
    mm_need(assembly, !assembly->phrase.failed);
    return mm_buffer_text(&assembly->phrase);
}

static int compare_groups(const void *first, const void *second) {
    const mm_message_group *a = first;
    const mm_message_group *b = second;
    const int order =
        mm_place_is_before(b->place, a->place) - mm_place_is_before(a->place, b->place);
    return order != 0 ? order : (a->first > b->first) - (a->first < b->first);
}

static void copy_messages(const mm_report *report, size_t first, size_t count, mm_report *out) {
    for (size_t i = first; i < first + count; i++) {
        mm_report_copy(out, report, &report->messages.items[i]);
    }
}

static void copy_sorted(mm_assembly *assembly, mm_report *out) {
    mm_message_group *groups = assembly->groups.items;
    const size_t count = assembly->groups.count;
    size_t end = assembly->report.messages.count;
    for (size_t i = count; i-- > 0; end = groups[i].first) {
        groups[i].count = end - groups[i].first;
    }
    copy_messages(&assembly->report, 0, end, out); /* what is about the main file as a whole */
    if (count > 0) {
        qsort(groups, count, sizeof *groups, compare_groups);
    }
    for (size_t i = 0; i < count; i++) {
        copy_messages(&assembly->report, groups[i].first, groups[i].count, out);
    }
}

bool mm_messages_deliver(mm_assembly *assembly, mm_report *out) {
    const mm_report *report = &assembly->report;
    if (assembly->is_interrupted) {
        return false;
    }
    if (assembly->lacks_memory || report->text.failed) {
        return mm_report_no_memory(out);
    }
    if (!out || report->text.size == 0) {
        return true;
    }
    copy_sorted(assembly, out);
    if (report->errors >= MOST_MESSAGES || report->warnings >= MOST_MESSAGES) {
        mm_report_at(out, MM_SEVERITY_NOTE, (mm_location){0}, "only the first %d %s are shown",
                     MOST_MESSAGES, report->errors >= MOST_MESSAGES ? "errors" : "warnings");
    }
    return !out->text.failed || mm_report_no_memory(out);
}
