#include "draw/router.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A cell is twice as high as it is wide. */
    COST_ACROSS = 2,
    COST_DOWN = 4,
    COST_DIAGONAL = 5,
    COST_DIAGONAL_WHEN_SQUARE = 18,
    COST_CORNER = 7,
    COST_KINK = 16,
    COST_CROSSING = 24,
    COST_BRUSHING = 6,
    COST_HUGGING = 3,
    COST_SLANTED_ARROW = 30,
    COST_SIDEWAYS_ARROW = 4,
    COST_OFF_CENTRE = 3,
    /* How far an edge may stray from the rectangle round its ends. */
    DETOUR_COLUMNS = 14,
    DETOUR_ROWS = 6,
    MOST_EFFORT = 1500000
};

/* A* over states (cell, heading on entering it), within a window. */
typedef struct {
    Router *router;
    const Box *from, *to;
    Spot low, high;
    uint32_t *costs, *before;
} Search;

Router router_new(int width, int height) {
    return (Router){.width = width,
                    .height = height,
                    .ground = g_new0(uint8_t, (size_t)width * (size_t)height),
                    .costs = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                    .before = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                    .heap = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
}

void router_free(Router *router) {
    g_array_unref(router->heap);
    g_array_unref(router->before);
    g_array_unref(router->costs);
    g_free(router->ground);
}

Ground router_ground(const Router *router, Spot spot) {
    bool inside = spot.x >= 0 && spot.y >= 0 && spot.x < router->width && spot.y < router->height;
    return inside ? router->ground[spot.y * router->width + spot.x] : GROUND_TAKEN;
}

bool router_is_free(const Router *router, Spot spot, int width) {
    for (int x = spot.x; x < spot.x + width; x++) {
        if (router_ground(router, (Spot){x, spot.y}) != GROUND_FREE) {
            return false;
        }
    }
    return true;
}

void router_take(Router *router, Spot spot, Ground ground) {
    router->ground[spot.y * router->width + spot.x] = (uint8_t)ground;
}

static void heap_push(GArray *heap, uint64_t key) {
    guint at = heap->len;
    uint64_t *keys = (uint64_t *)(void *)g_array_append_val(heap, key)->data;
    for (; at > 0 && keys[(at - 1) / 2] > key; at = (at - 1) / 2) {
        keys[at] = keys[(at - 1) / 2];
    }
    keys[at] = key;
}

static uint64_t heap_pop(GArray *heap) {
    uint64_t *keys = (uint64_t *)(void *)heap->data;
    guint count = heap->len - 1, at = 0;
    uint64_t least = keys[0], last = keys[count];
    for (guint child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && keys[child + 1] < keys[child];
        if (keys[child] >= last) {
            break;
        }
        keys[at] = keys[child];
    }
    keys[at] = last;
    g_array_set_size(heap, count);
    return least;
}

static bool box_has(const Box *box, Spot spot) {
    return spot.y == box->centre.y && spot.x >= box->left && spot.x <= box->right;
}

static Ground ground_of_line(Heading heading) {
    static const Ground lines[] = {GROUND_ACROSS, GROUND_FALLING, GROUND_DOWN, GROUND_RISING};
    return lines[heading % 4];
}

static uint32_t state_of(const Search *search, Spot spot, Heading heading) {
    int columns = search->high.x - search->low.x + 1;
    return (uint32_t)((spot.y - search->low.y) * columns + spot.x - search->low.x) * HEADING_COUNT +
           heading;
}

static Spot spot_of(const Search *search, uint32_t state) {
    int columns = search->high.x - search->low.x + 1, cell = (int)(state / HEADING_COUNT);
    return (Spot){search->low.x + cell % columns, search->low.y + cell / columns};
}

static uint32_t least_cost_left(const Search *search, Spot spot) {
    int across = MAX(0, MAX(search->to->left - spot.x, spot.x - search->to->right));
    int down = abs(spot.y - search->to->centre.y);
    return (uint32_t)(across * COST_ACROSS + down * COST_DOWN - MIN(across, down));
}

static uint32_t off_centre_cost(const Box *box, Spot spot, Heading heading) {
    return heading % 4 == EAST ? 0 : (uint32_t)abs(spot.x - box->centre.x) * COST_OFF_CENTRE;
}

/* A line that passes right beside some other vertex seems to end there, and lines in neighbouring
 * columns are hard to follow. */
static uint32_t brushing_cost(const Search *search, Spot spot) {
    uint32_t cost = 0;
    for (Heading heading = EAST; heading < HEADING_COUNT; heading += 2) {
        Spot beside = spot_towards(spot, heading);
        if (router_ground(search->router, beside) == GROUND_VERTEX &&
            !box_has(search->from, beside) && !box_has(search->to, beside)) {
            cost += heading % 4 == EAST ? 3 * COST_BRUSHING : COST_BRUSHING;
        } else if (heading % 4 == EAST && router_ground(search->router, beside) > GROUND_VERTEX) {
            cost += COST_HUGGING;
        }
    }
    return cost;
}

static uint32_t stride_cost(const Search *search, Spot from, Spot to, Heading heading) {
    if (heading % 2 == 0) {
        return heading % 4 == EAST ? COST_ACROSS : COST_DOWN;
    }
    /* Two diagonals can cross between cells. */
    bool crosses = router_ground(search->router, (Spot){from.x, to.y}) > GROUND_VERTEX &&
                   router_ground(search->router, (Spot){to.x, from.y}) > GROUND_VERTEX;
    return (search->router->square ? COST_DIAGONAL_WHEN_SQUARE : COST_DIAGONAL) +
           (crosses ? COST_CROSSING : 0);
}

/* A loop leaves upwards or downwards, and looks best if it comes back from the side. */
static uint32_t arrival_cost(const Search *search, Heading heading) {
    if (search->from == search->to) {
        return heading % 4 == EAST ? 0 : COST_CROSSING;
    }
    if (!search->router->directed || heading % 4 == SOUTH) {
        return 0;
    }
    return heading % 2 == 1 ? COST_SLANTED_ARROW : COST_SIDEWAYS_ARROW;
}

/* Whether a way ends in the cell that it started in. */
static bool doubles_back(const Search *search, uint32_t last) {
    uint32_t first = last;
    while (search->before[first] != LODE_NONE) {
        first = search->before[first];
    }
    return first / HEADING_COUNT == last / HEADING_COUNT;
}

static bool may_arrive(const Search *search, uint32_t before, Heading heading) {
    if (before == LODE_NONE ||
        router_ground(search->router, spot_of(search, before)) != GROUND_FREE) {
        return false;
    }
    return (search->from != search->to || (heading % 2 == 0 && !doubles_back(search, before))) &&
           (!search->router->directed || before % HEADING_COUNT == heading);
}

static void step(Search *search, uint32_t before, Spot from, Heading heading, uint32_t cost) {
    Spot spot = spot_towards(from, heading);
    if (spot.x < search->low.x || spot.x > search->high.x || spot.y < search->low.y ||
        spot.y > search->high.y) {
        return;
    }
    Ground ground = router_ground(search->router, spot);
    if (box_has(search->to, spot) && may_arrive(search, before, heading)) {
        cost += off_centre_cost(search->to, spot, heading) + arrival_cost(search, heading);
    } else if (ground == GROUND_FREE) {
        cost += brushing_cost(search, spot);
    } else if (ground != GROUND_VERTEX && ground != GROUND_TAKEN &&
               ground != ground_of_line(heading) && before != LODE_NONE) {
        cost += COST_CROSSING;
    } else {
        return;
    }
    cost += stride_cost(search, from, spot, heading);
    uint32_t state = state_of(search, spot, heading);
    if (cost < search->costs[state]) {
        search->costs[state] = cost;
        search->before[state] = before;
        heap_push(search->router->heap,
                  (uint64_t)(cost + least_cost_left(search, spot)) << 32 | state);
    }
}

static void step_on(Search *search, uint32_t state) {
    Spot spot = spot_of(search, state);
    Heading heading = state % HEADING_COUNT;
    uint32_t cost = search->costs[state];
    step(search, state, spot, heading, cost);
    if (router_ground(search->router, spot) != GROUND_FREE) {
        return;
    }
    step(search, state, spot, (heading + 1) % HEADING_COUNT, cost + COST_KINK);
    step(search, state, spot, (heading + 7) % HEADING_COUNT, cost + COST_KINK);
    if (heading % 2 == 0) {
        step(search, state, spot, (heading + 2) % HEADING_COUNT, cost + COST_CORNER);
        step(search, state, spot, (heading + 6) % HEADING_COUNT, cost + COST_CORNER);
    }
}

static uint32_t find_way(Search *search) {
    const Box *from = search->from;
    GArray *heap = g_array_set_size(search->router->heap, 0);
    for (Spot spot = {from->left, from->centre.y}; spot.x <= from->right; spot.x++) {
        for (Heading heading = EAST; heading < HEADING_COUNT; heading++) {
            if (from != search->to || heading % 4 == SOUTH) {
                step(search, LODE_NONE, spot, heading, off_centre_cost(from, spot, heading));
            }
        }
    }
    while (heap->len > 0) {
        uint64_t key = heap_pop(heap);
        search->router->effort++;
        uint32_t state = (uint32_t)key;
        Spot spot = spot_of(search, state);
        if (box_has(search->to, spot)) {
            return state;
        }
        if (key >> 32 == search->costs[state] + least_cost_left(search, spot)) {
            step_on(search, state);
        }
    }
    return LODE_NONE;
}

/* Saves searching the whole window for a way in that does not exist. */
static bool is_walled_in(const Router *router, const Box *box) {
    for (Spot spot = {box->left, box->centre.y}; spot.x <= box->right; spot.x++) {
        for (Heading heading = EAST; heading < HEADING_COUNT; heading++) {
            if (router_ground(router, spot_towards(spot, heading)) == GROUND_FREE) {
                return false;
            }
        }
    }
    return true;
}

bool router_connect(Router *router, const Box *from, const Box *to, GArray *path) {
    g_array_set_size(path, 0);
    if (router->effort > MOST_EFFORT || is_walled_in(router, from) || is_walled_in(router, to)) {
        return false;
    }
    Search search = {
        .router = router,
        .from = from,
        .to = to,
        .low = {MAX(MIN(from->left, to->left) - DETOUR_COLUMNS, 0),
                MAX(MIN(from->centre.y, to->centre.y) - DETOUR_ROWS, 0)},
        .high = {MIN(MAX(from->right, to->right) + DETOUR_COLUMNS, router->width - 1),
                 MIN(MAX(from->centre.y, to->centre.y) + DETOUR_ROWS, router->height - 1)}};
    uint32_t states = state_of(&search, search.high, NORTH_EAST) + 1;
    search.costs = (uint32_t *)(void *)g_array_set_size(router->costs, states)->data;
    search.before = (uint32_t *)(void *)g_array_set_size(router->before, states)->data;
    memset(search.costs, 0xff, states * sizeof *search.costs);

    uint32_t state = find_way(&search);
    for (; state != LODE_NONE && search.before[state] != LODE_NONE; state = search.before[state]) {
        uint32_t before = search.before[state];
        Stride stride = {spot_of(&search, before), before % HEADING_COUNT, state % HEADING_COUNT};
        bool crossable =
            stride.in == stride.out && router_ground(router, stride.spot) == GROUND_FREE;
        router_take(router, stride.spot, crossable ? ground_of_line(stride.in) : GROUND_TAKEN);
        g_array_prepend_val(path, stride);
    }
    return path->len > 0;
}
