/* Tracks. A capture has millions of cells, so a plain number costs only its eight bytes. */
#include "grammar/syntax/reader.h"

#include <string.h>

static void read_option(mm_assembly *assembly, mm_rows *rows, const mm_node *option,
                        bool *has_curve) {
    static const char *const curves[] = {
        [MM_CURVE_LINEAR] = "linear", [MM_CURVE_STEP] = "step", [MM_CURVE_SMOOTH] = "smooth"};
    if (mm_word_is(option->word, "loop")) {
        rows->loops = true;
        return;
    }
    for (mm_curve curve = 0; curve < MM_COUNT_OF(curves); curve++) {
        if (mm_word_is(option->word, curves[curve])) {
            if (*has_curve) {
                mm_error_at(assembly, option->place, "a track has one curve, and this one is %s",
                            curves[rows->curve]);
            }
            rows->curve = curve;
            *has_curve = true;
            return;
        }
    }
    mm_error_at(assembly, option->place, "a track cannot be '%s'; write: %s", option->word->text,
                mm_keyword_form(MM_KEYWORD_TRACK));
}

mm_node *mm_build_track(mm_reader *reader, size_t name, mm_list options, mm_node *spacing) {
    mm_node *holder = mm_build(reader, MM_NODE_ROWS, name, (mm_list){0});
    holder->rows = mm_allocate(reader->assembly, 1, sizeof *holder->rows);
    holder->rows->is_even = spacing != NULL;
    holder->next = spacing;
    bool has_curve = false;
    for (const mm_node *option = options.first; option; option = option->next) {
        read_option(reader->assembly, holder->rows, option, &has_curve);
    }
    return mm_build(reader, MM_NODE_TRACK, name, (mm_list){holder, spacing ? spacing : holder});
}

void mm_spoil_track(mm_node *track) {
    if (track->word) {
        track->word->doubtful = true;
        track->word = NULL;
    }
}

/* The open track, unless there is none or it has had an error. */
static mm_open_block *sound_track(const mm_reader *reader) {
    mm_open_block *block = mm_innermost(reader);
    return block->node->type == MM_NODE_TRACK && block->node->word ? block : NULL;
}

void mm_read_cell(mm_reader *reader, mm_node *value) {
    mm_open_block *track = sound_track(reader);
    if (!track) {
        return;
    }
    if (mm_node_is_number(value)) {
        mm_append(reader->assembly, &reader->cells, value->value.number);
        reader->spare = value;
        return;
    }
    mm_append(reader->assembly, &reader->computed_cells, reader->cells.count);
    mm_append(reader->assembly, &reader->cells, 0);
    track->last_operand->next = value;
    track->last_operand = value;
}

void mm_finish_row(mm_reader *reader) {
    const mm_place place = reader->tokens.items[0].place;
    const mm_open_block *track = sound_track(reader);
    const size_t count = reader->cells.count - reader->row_start;
    reader->row_start = reader->cells.count;
    if (!track || track->node->operands->rows->is_even) {
        return;
    }
    mm_append(reader->assembly, &reader->row_places, place);
    if (count != 2) {
        mm_error_at(reader->assembly, place,
                    "a row of a track is TIME, VALUE, but this one has %zu value%s; for evenly "
                    "spaced values write: track %s every SECONDS",
                    count, mm_plural(count), track->node->word->text);
        mm_spoil_track(track->node);
    }
}

static double *cell_in(const mm_rows *rows, size_t cell) {
    if (rows->is_even) {
        return &rows->values[cell];
    }
    return cell % 2 == 0 ? &rows->times[cell / 2] : &rows->values[cell / 2];
}

static void move_cells(const mm_reader *reader, mm_rows *rows) {
    mm_assembly *assembly = reader->assembly;
    rows->key_count = rows->is_even ? reader->cells.count : reader->row_places.count;
    rows->values = mm_allocate_in_program(assembly, rows->key_count, sizeof *rows->values);
    if (!rows->is_even) {
        rows->times = mm_allocate_in_program(assembly, rows->key_count, sizeof *rows->times);
        rows->places = memcpy(mm_allocate(assembly, rows->key_count, sizeof *rows->places),
                              reader->row_places.items, rows->key_count * sizeof *rows->places);
    }
    for (size_t cell = 0; cell < reader->cells.count; cell++) {
        *cell_in(rows, cell) = reader->cells.items[cell];
    }
    rows->targets = mm_allocate(assembly, reader->computed_cells.count, sizeof *rows->targets);
    for (size_t i = 0; i < reader->computed_cells.count; i++) {
        rows->targets[i] = cell_in(rows, reader->computed_cells.items[i]);
    }
}

void mm_finish_track(mm_reader *reader, const mm_open_block *track) {
    mm_node *node = track->node;
    if (node->word && reader->cells.count > 0) {
        move_cells(reader, node->operands->rows);
    } else if (node->word) {
        mm_error_at(reader->assembly, node->place,
                    "the track '%s' has no keys; give it rows of %s before its 'end'",
                    node->word->text, node->operands->rows->is_even ? "values" : "TIME, VALUE");
        mm_spoil_track(node);
    }
    reader->cells.count = 0;
    reader->computed_cells.count = 0;
    reader->row_places.count = 0;
    reader->row_start = 0;
}
