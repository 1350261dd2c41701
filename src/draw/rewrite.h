/* Other ways to say the same figure, for when it is too crowded in characters. Each gives NULL if
 * it does not apply, and otherwise a figure that borrows the texts of the original. */
#ifndef LODE_DRAW_REWRITE_H
#define LODE_DRAW_REWRITE_H

#include "draw/topology.h"

/* Many equal leaves of one vertex become one leaf, with their number as its caption. */
Figure *rewrite_bundled(const Figure *figure, bool ascii);

/* Each edge label becomes a waypoint, so that the layout leaves room for it. `upward` has an entry
 * for each edge, and gains one for each second half.  */
Figure *rewrite_with_waypoints(const Figure *figure, bool *upward);

/* An undirected tree of plain edges, hung from its busiest vertex. */
Figure *rewrite_as_tree(const Topology *topology);

#endif
