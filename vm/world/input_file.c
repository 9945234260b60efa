#include "vm/world/input_file.h"

#include "vm/base/number.h"
#include "vm/base/spelling.h"
#include "vm/base/text.h"

#include <math.h>
#include <string.h>

#define HEADING "# Motion Machine input, version "

enum {
    VERSION = 1,
    MOST_ERRORS = 10,
    LONGEST_QUOTE = 40
};

static const struct {
    const char *word;
    const char *example;
} types[MM_EVENT_TYPE_COUNT] = {
    [MM_EVENT_DOWN] = {"down", "0.5 down w"},
    [MM_EVENT_UP] = {"up", "2 up w"},
    [MM_EVENT_MOUSE] = {"mouse", "1 mouse 40 -3"},
    [MM_EVENT_POINTER] = {"pointer", "1.5 pointer 0.25 0.5"},
    [MM_EVENT_SET] = {"set", "2.5 set stride 1.2"},
    [MM_EVENT_ASPECT] = {"aspect", "0 aspect 1.7778"},
};

typedef struct reader {
    const mm_program *program;
    mm_names variables;
    const char *name;
    mm_report *report;
    const char *text;
    const char *word; /* the latest; it is empty at the end of a line */
    size_t size;
    const char *example; /* of the kind of line that is being read */
} reader;

static void next_word(reader *r) {
    r->word += r->size;
    r->word += strspn(r->word, " \t\f\v");
    r->size = strcspn(r->word, " \t\f\v\n#");
}

/* How much of the word a message quotes: whole characters, and not too many. */
static int quoted(const reader *r) {
    size_t size = r->size < LONGEST_QUOTE ? r->size : LONGEST_QUOTE;
    while (size < r->size && ((unsigned char)r->word[size] & 0xc0) == 0x80) {
        size++;
    }
    return (int)size;
}

static mm_location here(const reader *r) {
    return mm_locate(r->name, r->text, (size_t)(r->word - r->text));
}

static bool expected(const reader *r, const char *what) {
    if (r->size == 0) {
        return mm_report_at(r->report, MM_SEVERITY_ERROR, here(r), "expected %s, as in `%s`", what,
                            r->example);
    }
    return mm_report_at(r->report, MM_SEVERITY_ERROR, here(r),
                        "expected %s, not '%.*s', as in `%s`", what, quoted(r), r->word,
                        r->example);
}

static bool unknown(const reader *r, const char *what, const mm_spelling *spelling,
                    const char *otherwise) {
    if (spelling->nearest) {
        return mm_report_at(r->report, MM_SEVERITY_ERROR, here(r),
                            "unknown %s '%.*s'; did you mean '%s'?", what, quoted(r), r->word,
                            spelling->nearest);
    }
    return mm_report_at(r->report, MM_SEVERITY_ERROR, here(r), "unknown %s '%.*s'; %s", what,
                        quoted(r), r->word, otherwise);
}

static bool take_number(reader *r, const char *what, double *value) {
    const size_t used = mm_number_parse(r->word, r->size, value);
    if (used > 0 && used < r->size && r->word[used] == ',') {
        return mm_report_at(r->report, MM_SEVERITY_ERROR, here(r),
                            "'%.*s' has a comma; write decimals with a point and put spaces "
                            "between values, as in `%s`",
                            quoted(r), r->word, r->example);
    }
    if (used == 0 || used < r->size) {
        return expected(r, what);
    }
    if (!isfinite(*value)) {
        return mm_report_at(r->report, MM_SEVERITY_ERROR, here(r), "'%.*s' is too large", quoted(r),
                            r->word);
    }
    next_word(r);
    return true;
}

static bool take_type(reader *r, mm_event_type *type) {
    for (*type = 0; *type < MM_EVENT_TYPE_COUNT; ++*type) {
        if (mm_text_is_word(r->word, r->size, types[*type].word)) {
            r->example = types[*type].example;
            next_word(r);
            return true;
        }
    }
    mm_spelling spelling = mm_spelling_of(r->word, r->size);
    for (size_t i = 0; i < MM_EVENT_TYPE_COUNT; i++) {
        mm_spelling_consider(&spelling, types[i].word);
    }
    return r->size == 0 ? expected(r, "an event after the time")
                        : unknown(r, "event", &spelling,
                                  "the events are down, up, mouse, pointer, aspect and set");
}

static bool take_key(reader *r, uint32_t *key) {
    *key = mm_key_find(r->word, r->size);
    if (*key != MM_KEY_COUNT) {
        next_word(r);
        return true;
    }
    mm_spelling spelling = mm_spelling_of(r->word, r->size);
    for (mm_key named = MM_KEY_UP; named < MM_KEY_COUNT; named++) {
        mm_spelling_consider(&spelling, mm_key_name(named));
    }
    return r->size == 0 ? expected(r, "a key")
                        : unknown(r, "key", &spelling, "the keys are " MM_KEY_NAMES);
}

static bool take_variable(reader *r, uint32_t *variable) {
    *variable = mm_names_find(&r->variables, r->word, r->size);
    if (*variable != MM_NO_INDEX) {
        next_word(r);
        return true;
    }
    if (r->size == 0 || memchr(r->word, '=', r->size)) {
        return expected(r, "a variable's name, a space and its value");
    }
    mm_spelling spelling = mm_spelling_of(r->word, r->size);
    for (size_t i = 0; i < r->program->variables.count; i++) {
        mm_spelling_consider(&spelling, r->program->variables.items[i].name);
    }
    return unknown(r, "variable", &spelling, "`set` takes a var, param or track of the program");
}

static bool take_value(reader *r, double *value) {
    if (mm_text_is_word(r->word, r->size, "none")) {
        *value = NAN;
        next_word(r);
        return true;
    }
    return take_number(r, "a value", value);
}

static bool take_aspect(reader *r, double *aspect) {
    const reader start = *r;
    return take_number(r, "a width over a height", aspect) &&
           (*aspect > 0 || expected(&start, "a number above 0"));
}

static bool take_operands(reader *r, mm_event *event) {
    switch (event->type) {
    case MM_EVENT_DOWN:
    case MM_EVENT_UP:
        return take_key(r, &event->subject);
    case MM_EVENT_SET:
        return take_variable(r, &event->subject) && take_value(r, &event->values[0]);
    case MM_EVENT_ASPECT:
        return take_aspect(r, &event->values[0]);
    default:
        return take_number(r, "a number for x", &event->values[0]) &&
               take_number(r, "a number for y", &event->values[1]);
    }
}

static bool take_event(reader *r, mm_event *event) {
    const reader start = *r;
    if (!take_number(r, "a time in seconds", &event->time)) {
        return false;
    }
    if (event->time < 0) {
        return expected(&start, "a time of 0 or more");
    }
    return take_type(r, &event->type) && take_operands(r, event) &&
           (r->size == 0 || expected(r, "the end of the line"));
}

static bool check_version(const reader *r) {
    const size_t start = strlen(HEADING);
    double version = VERSION;
    if (strncmp(r->text, HEADING, start) == 0) {
        mm_number_parse(r->text + start, strcspn(r->text + start, "\n"), &version);
    }
    return version <= VERSION ||
           mm_report_at(r->report, MM_SEVERITY_ERROR, here(r),
                        "this input is of version %s, from a later Motion Machine; this one reads "
                        "version %d",
                        mm_number_short(version).text, VERSION);
}

static bool read_lines(reader *r, mm_events *events) {
    int errors = 0;
    for (const char *line = r->text; line && errors < MOST_ERRORS;) {
        r->word = line;
        r->size = 0;
        r->example = types[MM_EVENT_DOWN].example;
        next_word(r);
        if (r->size > 0) {
            mm_event event = {0};
            errors += !take_event(r, &event);
            if (errors == 0 && !mm_array_push(events, event)) {
                return mm_report_no_memory(r->report);
            }
        }
        line = strchr(r->word, '\n');
        line = line ? line + 1 : NULL;
    }
    return errors == 0;
}

static bool index_variables(reader *r) {
    for (uint32_t i = 0; i < r->program->variables.count; i++) {
        const char *name = r->program->variables.items[i].name;
        if (!mm_names_put(&r->variables, name, strlen(name), i)) {
            return mm_report_no_memory(r->report);
        }
    }
    return true;
}

bool mm_input_read(const mm_program *program, const void *bytes, size_t size, const char *name,
                   mm_events *events, mm_report *report) {
    mm_buffer text = {0};
    reader r = {.program = program, .name = name, .report = report};
    bool read = mm_text_decode(bytes, size, name, &text, report);
    r.text = r.word = mm_buffer_text(&text);
    read = read && check_version(&r) && index_variables(&r) && read_lines(&r, events);
    mm_names_free(&r.variables);
    mm_buffer_free(&text);
    return read;
}

static void write_operands(const mm_program *program, const mm_event *event, mm_buffer *out) {
    switch (event->type) {
    case MM_EVENT_DOWN:
    case MM_EVENT_UP:
        mm_buffer_append_text(out, mm_key_name((mm_key)event->subject));
        break;
    case MM_EVENT_SET:
        mm_buffer_printf(out, "%s ", program->variables.items[event->subject].name);
        mm_buffer_append_text(
            out, isnan(event->values[0]) ? "none" : mm_number_exact(event->values[0]).text);
        break;
    case MM_EVENT_ASPECT:
        mm_buffer_append_text(out, mm_number_exact(event->values[0]).text);
        break;
    default:
        mm_buffer_printf(out, "%s %s", mm_number_exact(event->values[0]).text,
                         mm_number_exact(event->values[1]).text);
    }
}

void mm_input_write(const mm_program *program, const mm_events *events, mm_buffer *out) {
    mm_buffer_printf(out, HEADING "%d\n", VERSION);
    for (size_t i = 0; i < events->count; i++) {
        const mm_event *event = &events->items[i];
        mm_buffer_printf(out, "%s %s ", mm_number_exact(event->time).text, types[event->type].word);
        write_operands(program, event, out);
        mm_buffer_append_char(out, '\n');
    }
}
