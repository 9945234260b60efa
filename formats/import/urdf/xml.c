#include "formats/import/urdf/xml.h"

#include <expat.h>
#include <limits.h>

typedef struct tree_builder {
    XML_Parser parser;
    mm_arena *arena;
    mm_element *open;
    bool out_of_memory;
} tree_builder;

static const char *copy_text(tree_builder *builder, const char *text) {
    const char *copy = mm_arena_copy(builder->arena, text, strlen(text));
    builder->out_of_memory |= !copy;
    return copy;
}

static void open_element(void *user, const char *tag, const char **attributes) {
    tree_builder *builder = user;
    size_t count = 0;
    while (attributes[count]) {
        count++;
    }
    mm_element *element = mm_arena_take(builder->arena, sizeof *element);
    const char **copies = mm_arena_zeroed(builder->arena, count + 1, sizeof *copies);
    builder->out_of_memory |= !element || !copies;
    if (builder->out_of_memory) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        copies[i] = copy_text(builder, attributes[i]);
    }
    mm_element *parent = builder->open;
    *element = (mm_element){.tag = copy_text(builder, tag),
                            .attributes = copies,
                            .offset = (size_t)XML_GetCurrentByteIndex(builder->parser),
                            .parent = parent};
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
    parent->last_child = builder->open = element;
}

static void close_element(void *user, const char *tag) {
    (void)tag;
    tree_builder *builder = user;
    if (!builder->out_of_memory) {
        builder->open = builder->open->parent;
    }
}

/* Overwrites each stretch from `start` to `end` with spaces. */
static void blank_out(char *text, const char *start, const char *end) {
    const char *last;
    while ((text = strstr(text, start)) && (last = strstr(text + strlen(start), end))) {
        const size_t size = (size_t)(last - text) + strlen(end);
        memset(text, ' ', size);
        text += size;
    }
}

/* ROS's own parser allows a row of dashes in a comment, and a comment or blank line before the XML
 * declaration. Many files have them, so expat is shown neither comments nor the declaration. */
static bool parse(tree_builder *builder, const mm_buffer *text) {
    char *copy = mm_arena_copy(builder->arena, mm_buffer_text(text), text->size);
    if (!copy) {
        builder->out_of_memory = true;
        return false;
    }
    blank_out(copy, "<!--", "-->");
    blank_out(copy, "<?xml", "?>");
    XML_SetUserData(builder->parser, builder);
    XML_SetElementHandler(builder->parser, open_element, close_element);
    return XML_Parse(builder->parser, copy, (int)text->size, XML_TRUE) == XML_STATUS_OK;
}

static void report_failure(XML_Parser parser, const mm_buffer *text, const char *path,
                           mm_report *report) {
    const enum XML_Error error = XML_GetErrorCode(parser);
    const XML_Index index = XML_GetCurrentByteIndex(parser);
    const mm_location where = mm_locate(path, mm_buffer_text(text), index > 0 ? (size_t)index : 0);
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        mm_report_at(report, MM_SEVERITY_ERROR, where,
                     "its entities expand to far more than its own size");
    } else {
        mm_report_at(report, MM_SEVERITY_ERROR, where, "cannot read this as XML: %s",
                     XML_ErrorString(error));
    }
}

const mm_element *mm_xml_read(const mm_buffer *text, const char *path, mm_arena *arena,
                              mm_report *report) {
    if (text->size > INT_MAX) {
        mm_report_error(report, path, "an XML file may be 2 GB at most");
        return NULL;
    }
    mm_element *document = mm_arena_zeroed(arena, 1, sizeof *document);
    tree_builder builder = {document ? XML_ParserCreate("UTF-8") : NULL, arena, document, false};
    const bool parsed = builder.parser && parse(&builder, text) && !builder.out_of_memory;
    if (!builder.parser || builder.out_of_memory ||
        XML_GetErrorCode(builder.parser) == XML_ERROR_NO_MEMORY) {
        mm_report_no_memory(report);
    } else if (!parsed) {
        report_failure(builder.parser, text, path, report);
    }
    XML_ParserFree(builder.parser);
    return parsed ? document->first_child : NULL;
}

static const mm_element *first_from(const mm_element *element, const char *tag) {
    while (element && strcmp(element->tag, tag) != 0) {
        element = element->next;
    }
    return element;
}

const mm_element *mm_xml_child(const mm_element *element, const char *tag) {
    return element ? first_from(element->first_child, tag) : NULL;
}

const mm_element *mm_xml_next(const mm_element *element) {
    return element ? first_from(element->next, element->tag) : NULL;
}

const char *mm_xml_attribute(const mm_element *element, const char *name) {
    for (size_t i = 0; element && element->attributes[i]; i += 2) {
        if (strcmp(element->attributes[i], name) == 0) {
            return element->attributes[i + 1];
        }
    }
    return NULL;
}
