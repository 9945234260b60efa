#include "grammar/check/assets.h"
#include "grammar/check/check.h"
#include "grammar/check/stand_ins.h"

#include <string.h>

static const char *const events[MM_HANDLER_COUNT] = {[MM_ON_START] = "on start",
                                                     [MM_ON_TICK] = "on tick",
                                                     [MM_ON_DRAW] = "on draw",
                                                     [MM_ON_COLLIDE] = "on collide",
                                                     [MM_ON_BODY] = "body"};

/* The handlers of one actor, or of the top level. */
typedef struct handlers {
    mm_symbol *actor;
    mm_symbol *on[MM_HANDLER_COUNT];
} handlers;

static mm_symbol *add_symbol(mm_assembly *assembly, mm_node_type type, mm_place place,
                             const char *name) {
    mm_symbol *symbol = mm_allocate(assembly, 1, sizeof *symbol);
    symbol->type = type;
    symbol->name = mm_keep_text(assembly, name);
    symbol->place = place;
    symbol->id = (uint32_t)assembly->symbols.count;
    symbol->kinds = MM_ANY_KIND;
    symbol->function = MM_NO_INDEX;
    mm_append(assembly, &assembly->symbols, symbol);
    return symbol;
}

static void enlist(mm_assembly *assembly, mm_symbols *list, mm_symbol *symbol) {
    symbol->index = (uint32_t)list->count;
    mm_append(assembly, list, symbol);
}

static void report_twice(mm_assembly *assembly, const char *name, mm_place again, mm_place first) {
    mm_error_at(assembly, again, "'%s' is declared twice", name);
    mm_note_at(assembly, first, "the first is here");
}

/* ---- Names ---- */

static mm_namespace namespace_of(mm_node_type type) {
    return type == MM_NODE_DEF     ? MM_INSTRUCTIONS
           : type == MM_NODE_FUNC  ? MM_FUNCTIONS
           : type == MM_NODE_ACTOR ? MM_KINDS
                                   : MM_VALUES;
}

static void bind(mm_assembly *assembly, mm_word *word, mm_symbol *symbol) {
    mm_keep_meaning(assembly, symbol->place, (mm_meaning){.symbol = symbol});
    mm_symbol **link = &word->symbols[namespace_of(symbol->type)];
    const bool is_std = mm_is_in_std(assembly, symbol->place);
    if (*link && is_std && !mm_is_in_std(assembly, (*link)->place)) {
        link = &(*link)->hidden;
    }
    if (*link && mm_is_in_std(assembly, (*link)->place) == is_std) {
        report_twice(assembly, symbol->name, symbol->place, (*link)->place);
        return;
    }
    symbol->hidden = *link;
    *link = symbol;
    if (symbol->type == MM_NODE_DEF && mm_keyword_is_reserved(word->builtin->keyword)) {
        mm_error_at(assembly, symbol->place,
                    "'%s' is reserved at the start of a line, so no def can have that name",
                    symbol->name);
    }
}

/* Moves the leading PARAMETERs of a declaration to its symbol. */
static mm_list take_parameters(mm_assembly *assembly, mm_node *node, mm_symbol *symbol) {
    mm_list parameters = {0};
    while (node->operands && node->operands->type == MM_NODE_PARAMETER) {
        parameters = mm_list_add(parameters, node->operands);
        node->operands = node->operands->next;
        parameters.last->next = NULL;
        symbol->parameter_count++;
    }
    if (symbol->parameter_count > MM_MOST_OPERANDS) {
        mm_error_at(assembly, symbol->place, "'%s' has more than %d operands", symbol->name,
                    MM_MOST_OPERANDS);
    }
    symbol->parameters = parameters.first;
    return parameters;
}

/* ---- Handlers and actors ---- */

static void add_handler(mm_assembly *assembly, handlers *h, mm_handler event, mm_place place,
                        mm_node *block) {
    if (h->on[event]) {
        report_twice(assembly, events[event], place, h->on[event]->place);
    }
    mm_buffer_printf(mm_phrase_start(assembly), "%s%s%s", events[event], h->actor ? " of " : "",
                     h->actor ? h->actor->name : "");
    mm_symbol *handler = add_symbol(assembly, MM_NODE_ON, place, mm_phrase_text(assembly));
    handler->actor = h->actor;
    handler->event = event;
    handler->code = block;
    h->on[event] = handler;
}

static void declare_handler(mm_assembly *assembly, handlers *h, const mm_node *node) {
    if (!node->word) {
        return;
    }
    mm_handler event = 0;
    while (event < MM_ON_BODY && !mm_word_is(node->word, events[event] + sizeof "on")) {
        event++;
    }
    if (event == MM_ON_BODY) {
        mm_error_at(assembly, node->place, "there is no 'on %s'; write: %s", node->word->text,
                    mm_keyword_form(MM_KEYWORD_ON));
    } else if (!h->actor && event == MM_ON_DRAW) {
        mm_error_at(assembly, node->place,
                    "only an actor has 'on draw'; the top level's own instructions draw it");
    } else if (!h->actor && event == MM_ON_COLLIDE) {
        mm_error_at(assembly, node->place, "only an actor has 'on collide'");
    } else {
        add_handler(assembly, h, event, node->place, node->operands);
    }
}

static mm_node *block_of(mm_assembly *assembly, mm_node *statements, mm_place end) {
    mm_node *block = mm_node_new(assembly, MM_NODE_BLOCK, end);
    block->operands = statements;
    return block;
}

static void number_fields(mm_assembly *assembly, mm_symbol *actor) {
    mm_program *program = assembly->program;
    for (const mm_node *field = actor->parameters; field; field = field->next) {
        mm_word *word = field->word;
        const mm_builtin *builtin = word->builtin;
        if (builtin->field != MM_FIELD_OWN && strcmp(word->text, builtin->spelling) == 0) {
            mm_error_at(assembly, field->place,
                        "every actor already has the field '%s'; choose another name", word->text);
        } else if (word->owner == actor) {
            mm_error_at(assembly, field->place, "'%s' has the field '%s' twice", actor->name,
                        word->text);
        }
        word->owner = actor;
        mm_keep_meaning(assembly, field->place, (mm_meaning){.field = word});
        if (word->field == MM_NO_INDEX) {
            const char *name = mm_keep_text(assembly, word->text);
            word->field = MM_FIELD_OWN + (uint32_t)program->fields.count;
            mm_append(assembly, &program->fields, name);
        }
    }
}

/* An actor's `state` lines run as the first statements of its `on start`. */
static void declare_members(mm_assembly *assembly, mm_symbol *actor, mm_list fields,
                            const mm_node *block) {
    handlers h = {.actor = actor};
    mm_list states = {0};
    for (mm_node *next = block->operands; next;) {
        mm_node *member = next;
        next = member->next;
        member->next = NULL;
        if (member->type == MM_NODE_ON) {
            declare_handler(assembly, &h, member);
        } else if (member->type == MM_NODE_BODY) {
            add_handler(assembly, &h, MM_ON_BODY, member->place,
                        block_of(assembly, member, member->place));
        } else {
            if (member->operands->next) {
                mm_error_at(
                    assembly, member->place,
                    "an actor's field holds one value; declare a state array at the top level");
                member->operands->next = NULL;
            }
            states = mm_list_add(states, member);
            fields = mm_list_add(fields, mm_node_new(assembly, MM_NODE_PARAMETER, member->place));
            fields.last->word = member->word;
        }
    }
    if (h.on[MM_ON_COLLIDE] && !h.on[MM_ON_BODY] && !mm_has_errors(assembly)) {
        mm_warning_at(assembly, h.on[MM_ON_COLLIDE]->place,
                      "'%s' has no body, so it never collides; give it one with: %s", actor->name,
                      mm_keyword_form(MM_KEYWORD_BODY));
    }
    if (states.first && !h.on[MM_ON_START]) {
        add_handler(assembly, &h, MM_ON_START, actor->place,
                    block_of(assembly, NULL, states.last->place));
    }
    if (states.first) {
        states.last->next = h.on[MM_ON_START]->code->operands;
        h.on[MM_ON_START]->code->operands = states.first;
    }
    actor->parameters = fields.first;
    number_fields(assembly, actor);
}

/* ---- Other declarations ---- */

/* A file may set its own duration, and give way to one that includes it. */
static void declare_duration(mm_assembly *assembly, const mm_node *node) {
    mm_symbol *symbol = add_symbol(assembly, node->type, node->place, "duration");
    symbol->settings = node->operands;
    const mm_symbol *earlier = assembly->duration;
    const mm_text_file *files = assembly->files.items;
    if (earlier && earlier->place.source == node->place.source) {
        report_twice(assembly, symbol->name, node->place, earlier->place);
    } else if (!earlier || files[node->place.source].depth <= files[earlier->place.source].depth) {
        assembly->duration = symbol;
    }
}

static void declare_file(mm_assembly *assembly, mm_symbol *symbol, mm_kind kind,
                         const mm_node *file_name) {
    const mm_node *option = file_name->next;
    if (option && strcmp(option->text, "culled") != 0) {
        mm_error_at(assembly, option->place,
                    "a mesh's only option is \"culled\", which hides the backs of its faces");
        mm_offer_fix(assembly, "\"culled\"");
    }
    const mm_value handle = assembly->is_for_editor
                                ? mm_stand_in_for_file(assembly, kind, file_name)
                                : mm_load_asset(assembly, kind, file_name, symbol->name);
    symbol->kinds = mm_kinds_of(kind);
    symbol->file_name = file_name;
    if (handle.kind == kind) {
        mm_symbol_give_value(symbol, handle);
    }
}

/* Its handle is known at once, though its elements may not be. */
static void declare_array(mm_assembly *assembly, mm_symbol *symbol, mm_node *elements) {
    const size_t count = mm_node_count(elements);
    symbol->settings = elements;
    symbol->kinds = mm_kinds_of(MM_ARRAY_HANDLE);
    if (count > MM_MOST_ELEMENTS) {
        mm_error_at(assembly, symbol->place, "an array has %d elements at most", MM_MOST_ELEMENTS);
        return;
    }
    mm_symbol_give_value(symbol, mm_array_value((mm_array_span){(uint32_t)assembly->elements.count,
                                                                (uint32_t)count, false}));
    for (const mm_node *element = elements; element; element = element->next) {
        mm_append(assembly, &assembly->elements, element);
    }
}

/* An array's count is a constant of its own, since the rest of a `state` runs in a tick. */
static void declare_state(mm_assembly *assembly, mm_symbol *symbol, mm_node *value) {
    symbol->code = value;
    if (value->next) {
        symbol->count = add_symbol(assembly, MM_NODE_CONST, symbol->place, symbol->name);
        symbol->count->settings = value->next;
        symbol->kinds = mm_kinds_of(MM_ARRAY_HANDLE);
        value->next = NULL;
    }
}

/* A shot stays among the instructions, and its seconds become a constant of their own. */
static void declare_shot(mm_assembly *assembly, mm_node *shot) {
    mm_symbol *symbol = add_symbol(assembly, MM_NODE_SHOT, shot->place, "shot");
    enlist(assembly, &assembly->shots, symbol);
    symbol->settings = shot->operands;
    shot->operands = mm_node_new(assembly, MM_NODE_GLOBAL, shot->place);
    shot->operands->symbol = symbol;
    shot->operands->next = symbol->settings->next;
    symbol->settings->next = NULL;
}

static void describe(mm_assembly *assembly, mm_symbol *symbol, mm_node *node) {
    const mm_list parameters = take_parameters(assembly, node, symbol);
    mm_node *first = node->operands;
    switch (node->type) {
    case MM_NODE_CONST:
    case MM_NODE_PARAM:
        symbol->settings = first;
        break;
    case MM_NODE_CONST_ARRAY:
        declare_array(assembly, symbol, first);
        break;
    case MM_NODE_STATE:
        declare_state(assembly, symbol, first);
        break;
    case MM_NODE_CLIP:
        symbol->clip = first;
        symbol->kinds = mm_kinds_of(MM_STRING);
        break;
    case MM_NODE_TRACK:
        symbol->rows = first->rows;
        symbol->settings = first->next;
        break;
    case MM_NODE_TERRAIN:
        symbol->code = first;
        symbol->settings = first->next;
        first->next = NULL;
        symbol->kinds = mm_kinds_of(MM_TERRAIN);
        break;
    case MM_NODE_TEXTURE:
    case MM_NODE_MESH_FILE:
        declare_file(assembly, symbol, node->type == MM_NODE_TEXTURE ? MM_TEXTURE : MM_MESH, first);
        break;
    case MM_NODE_ACTOR:
        enlist(assembly, &assembly->kinds, symbol);
        declare_members(assembly, symbol, parameters, first);
        break;
    default:
        symbol->code = first;
        symbol->kinds = node->type == MM_NODE_MESH ? mm_kinds_of(MM_MESH) : MM_ANY_KIND;
    }
}

static void declare_named(mm_assembly *assembly, mm_node *node) {
    if (!node->word && node->type == MM_NODE_TRACK) {
        return;
    }
    mm_symbol *symbol =
        add_symbol(assembly, node->type, node->place, node->word ? node->word->text : "");
    if (node->word) {
        bind(assembly, node->word, symbol);
    }
    describe(assembly, symbol, node);
    if (mm_symbol_is_variable(symbol)) {
        symbol->kinds = symbol->code ? MM_ANY_KIND : mm_kinds_of(MM_NUMBER);
        enlist(assembly, &assembly->variables, symbol);
    } else if (symbol->type == MM_NODE_STATE) {
        enlist(assembly, &assembly->states, symbol);
    }
}

static mm_place end_of(const mm_node *statement) {
    const mm_node *last = mm_node_last(statement->operands);
    return last && last->type == MM_NODE_BLOCK ? last->place : statement->place;
}

/* A clip's mesh may be declared after it. */
static void fit_clip(mm_assembly *assembly, mm_symbol *clip) {
    const mm_node *name = clip->clip;
    const mm_symbol *mesh = mm_find_symbol(assembly, name->word, name->place, MM_VALUES);
    mm_keep_meaning(assembly, name->place, (mm_meaning){.symbol = mesh});
    if (!mesh || mesh->type != MM_NODE_MESH_FILE) {
        if (!name->word->doubtful && !assembly->lacks_include) {
            mm_error_at(
                assembly, name->place,
                "a clip is fitted to a mesh from a file, and '%s' is none; declare one with: %s",
                name->word->text, mm_keyword_form(MM_KEYWORD_MESH));
        }
        return;
    }
    const char *text = clip->name;
    if (assembly->is_for_editor) {
        mm_stand_in_for_file(assembly, MM_MESH, name->next);
    } else {
        text = mesh->is_known ? mm_load_clip(assembly, mesh->value, name->next, clip->name) : NULL;
    }
    if (text) {
        mm_symbol_give_value(clip, mm_string_value(assembly, text));
    }
}

void mm_declare(mm_assembly *assembly, mm_node *statements) {
    const mm_place start = {0, 1, 1};
    mm_symbol *top_level = add_symbol(assembly, MM_NODE_ON, start, "the top level");
    top_level->event = MM_ON_DRAW;
    handlers h = {0};
    mm_list instructions = {0};
    while (statements) {
        mm_node *node = statements;
        statements = node->next;
        node->next = NULL;
        if (node->type < MM_NODE_CONST) {
            instructions = mm_list_add(instructions, node);
            if (node->type == MM_NODE_SHOT) {
                declare_shot(assembly, node);
            }
        } else if (node->type == MM_NODE_ON) {
            declare_handler(assembly, &h, node);
        } else if (node->type == MM_NODE_DURATION) {
            declare_duration(assembly, node);
        } else {
            declare_named(assembly, node);
        }
    }
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        if (assembly->symbols.items[i]->type == MM_NODE_CLIP) {
            fit_clip(assembly, assembly->symbols.items[i]);
        }
    }
    top_level->code = block_of(assembly, instructions.first,
                               instructions.last ? end_of(instructions.last) : start);
}
