/* A message points at one place. Its range is the token there, which is scanned again, so that no
 * node need carry its end. */
#include "grammar/syntax/scanner.h"
#include "grammar/syntax/syntax.h"
#include "vm/base/text.h"

/* A sign goes with the value that it touches, as in -90. */
static const char *token_end(mm_scanner *scanner, const char *text) {
    mm_scanner_start(scanner, text, strcspn(text, "\n"));
    const mm_lexeme first = mm_scan(scanner);
    const mm_lexeme second = first.kind == '-' ? mm_scan(scanner) : first;
    const bool is_signed =
        second.text == text + 1 && (second.kind == MM_TOKEN_NUMBER || second.kind == MM_TOKEN_NAME);
    return is_signed ? second.text + second.size : first.text + first.size;
}

static void measure(mm_assembly *assembly, mm_scanner *scanner, uint32_t source,
                    mm_message *message) {
    if (message->line > mm_find_lines(assembly, source)->line_count) {
        return;
    }
    const mm_place place = {source, (uint32_t)message->line, (uint32_t)message->column};
    const char *file = assembly->program->sources.items[source].text;
    const char *start = mm_text_at(assembly, place);
    const char *end = token_end(scanner, start);
    message->start = (size_t)(start - file);
    message->end = (size_t)(end - file);
    for (; start < end; start++) {
        message->end_column += mm_starts_character(*start);
    }
}

static void measure_all(mm_assembly *assembly, void *unused) {
    (void)unused;
    mm_scanner *scanner = mm_scanner_new(assembly);
    for (size_t i = 0; i < assembly->report.messages.count; i++) {
        mm_message *message = &assembly->report.messages.items[i];
        const uint32_t source = mm_source_at_path(assembly, message->file);
        if (source != MM_NO_INDEX && message->line > 0 && message->column > 0) {
            measure(assembly, scanner, source, message);
        }
    }
}

bool mm_deliver_ranged_messages(mm_assembly *assembly, mm_report *out) {
    if (out && out->keeps_records && !assembly->report.text.failed) {
        mm_attempt(assembly, measure_all, NULL);
    }
    return mm_messages_deliver(assembly, out);
}
