/* Puts each symbol after those that it uses, by Tarjan's search for strongly connected components.
 * It keeps its own stack, since a chain of constants may be as long as the file. */
#include "grammar/check/check.h"
#include "grammar/check/graph.h"

enum {
    MOST_NAMES_SHOWN = 8
};

typedef struct visit {
    uint32_t number; /* from 1, in the order of the search */
    uint32_t lowest; /* the least number that it can reach among those not yet placed */
    bool is_placed;
    const mm_use *next_use;
    mm_symbol *caller;
    const mm_symbol *towards; /* the next on a shortest way to the symbol whose cycle is reported */
} visit;

typedef struct search {
    mm_assembly *assembly;
    visit *visits; /* by id */
    uint32_t visited;
    mm_symbol **waiting;
    size_t waiting_count;
} search;

mm_use *mm_add_use(mm_assembly *assembly, mm_symbol *user, mm_symbol *used, const mm_node *node) {
    if (used->users && used->users->user == user) {
        return used->users;
    }
    mm_use *use = mm_allocate(assembly, 1, sizeof *use);
    *use = (mm_use){user, used, node, user->uses, used->users, true};
    user->uses = use;
    used->users = use;
    return use;
}

/* Searches back from `start` among the members of its component, which are not yet placed. */
static void find_ways_to(const search *s, const mm_symbol *start, size_t member_count) {
    const mm_symbol **queue = mm_allocate(s->assembly, member_count + 1, sizeof *queue);
    const uint32_t first = s->visits[s->waiting[s->waiting_count - member_count]->id].number;
    size_t count = 0;
    queue[count++] = start;
    for (size_t next = 0; next < count; next++) {
        for (const mm_use *use = queue[next]->users; use; use = use->next_of_used) {
            visit *user = &s->visits[use->user->id];
            if (user->number >= first && !user->is_placed && !user->towards) {
                user->towards = queue[next];
                queue[count++] = use->user;
            }
        }
    }
}

static void report_cycle(const search *s, const mm_symbol *start, size_t member_count) {
    find_ways_to(s, start, member_count);
    mm_buffer *chain = mm_phrase_start(s->assembly);
    size_t shown = 0;
    for (const mm_symbol *link = s->visits[start->id].towards; link != start;
         link = s->visits[link->id].towards) {
        if (shown++ <= MOST_NAMES_SHOWN) {
            mm_buffer_printf(chain, " -> %s", shown <= MOST_NAMES_SHOWN ? link->name : "...");
        }
    }
    const bool wants_state = shown == 0 && start->type == MM_NODE_VAR;
    mm_error_at(s->assembly, start->place, "'%s' depends on itself, in the cycle %s%s -> %s%s",
                start->name, start->name, mm_phrase_text(s->assembly), start->name,
                wants_state ? "; a var is a formula of t, and what changes by steps is 'state'"
                            : "");
}

static bool uses_itself(const mm_symbol *symbol) {
    const mm_use *use = symbol->uses;
    while (use && use->used != symbol) {
        use = use->next_by_user;
    }
    return use != NULL;
}

/* Places the waiting symbols from `root` on. If there are several, they all use one another. */
static void place_component(search *s, const mm_symbol *root) {
    const mm_symbol *blamed = NULL;
    size_t count = 0;
    for (const mm_symbol *member = NULL; member != root;) {
        member = s->waiting[s->waiting_count - ++count];
        if (!mm_symbol_is_callable(member) && (!blamed || member->id < blamed->id)) {
            blamed = member;
        }
    }
    if (blamed && (count > 1 || uses_itself(blamed))) {
        report_cycle(s, blamed, count);
    }
    for (; count > 0; count--) {
        mm_symbol *member = s->waiting[--s->waiting_count];
        s->visits[member->id].is_placed = true;
        mm_append(s->assembly, &s->assembly->order, member);
    }
}

static mm_symbol *enter(search *s, mm_symbol *symbol, mm_symbol *caller) {
    s->visited++;
    s->visits[symbol->id] = (visit){s->visited, s->visited, false, symbol->uses, caller, NULL};
    s->waiting[s->waiting_count++] = symbol;
    return symbol;
}

static void lower(visit *v, uint32_t number) {
    v->lowest = number < v->lowest ? number : v->lowest;
}

static void search_from(search *s, mm_symbol *start) {
    for (mm_symbol *symbol = enter(s, start, NULL); symbol;) {
        visit *v = &s->visits[symbol->id];
        const mm_use *use = v->next_use;
        if (use) {
            const visit *used = &s->visits[use->used->id];
            v->next_use = use->next_by_user;
            if (used->number == 0) {
                symbol = enter(s, use->used, symbol);
            } else if (!used->is_placed) {
                lower(v, used->number);
            }
            continue;
        }
        if (v->lowest == v->number) {
            place_component(s, symbol);
        } else if (v->caller) {
            lower(&s->visits[v->caller->id], v->lowest);
        }
        symbol = v->caller;
    }
}

void mm_order_symbols(mm_assembly *assembly) {
    const size_t count = assembly->symbols.count;
    search s = {assembly, mm_allocate(assembly, count, sizeof *s.visits), 0,
                mm_allocate(assembly, count, sizeof *s.waiting), 0};
    assembly->order.count = 0;
    /* The top level is symbol 0. It goes last, so that declarations keep the order of the text. */
    for (size_t i = 1; i <= count; i++) {
        if (s.visits[i % count].number == 0) {
            search_from(&s, assembly->symbols.items[i % count]);
        }
    }
}
