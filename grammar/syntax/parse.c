/* The second pass: each source to a tree, and those trees to one list. */
#include "grammar/syntax/reader.h"
#include "grammar/syntax/syntax.h"

typedef struct splicer {
    mm_reader *reader;
    MM_ARRAY(mm_node *) suspended; /* for each include that is open, what follows it */
} splicer;

static void release(void *state) {
    free(((splicer *)state)->suspended.items);
}

static mm_node *parse_source(mm_reader *reader, uint32_t index) {
    mm_assembly *assembly = reader->assembly;
    const mm_source *source = &assembly->program->sources.items[index];
    assembly->files.items[index].is_parsed = true;
    mm_arena_reset(&reader->arena);
    reader->text = source->text;
    reader->place = (mm_place){index, 1, 1};
    reader->statement = 0;
    reader->closed = MM_NO_INDEX;
    reader->misaligned = (mm_token){0};
    reader->early_end.line = 0;
    reader->blocks.count = 0;
    mm_append(assembly, &reader->blocks,
              (mm_open_block){.node = mm_node_new(assembly, MM_NODE_BLOCK, reader->place),
                              .statement = MM_NO_INDEX});

    mm_scanner_start(reader->scanner, source->text, source->size);
    if (mm_yyparse(reader) != 0) { /* every other fault ends with its line */
        mm_check_nesting(reader, SIZE_MAX, reader->tokens.items[reader->tokens.count - 1].place);
    }
    mm_read_file_end(reader);
    return reader->blocks.items[0].statements.first;
}

mm_node *mm_parse_main(mm_assembly *assembly) {
    return parse_source(mm_reader_new(assembly), 0);
}

/* There are no statements for a file that could not be read, or has been included before. */
static mm_node *include(mm_reader *reader, const mm_node *file_name) {
    const uint32_t source = mm_included_source(reader->assembly, file_name->place);
    return source == MM_NO_INDEX || reader->assembly->files.items[source].is_parsed
               ? NULL
               : parse_source(reader, source);
}

mm_node *mm_parse(mm_assembly *assembly) {
    splicer *s = mm_defer(assembly, sizeof *s, release);
    s->reader = mm_reader_new(assembly);
    mm_list all = {0};
    for (mm_node *next = parse_source(s->reader, 0); next || s->suspended.count > 0;) {
        if (!next) {
            next = s->suspended.items[--s->suspended.count];
        } else if (next->type == MM_NODE_INCLUDE) {
            mm_append(assembly, &s->suspended, next->next);
            next = include(s->reader, next->operands);
        } else {
            all = mm_list_add(all, next);
            next = next->next;
            all.last->next = NULL;
        }
    }
    return all.first;
}
