#ifndef LODE_MODEL_GRAPH_H
#define LODE_MODEL_GRAPH_H

#include "lode/graph.h"

#include <stdbool.h>

/* A typed pattern may have labels that the data lacks, and those have no text. */
bool graph_has_unknown_label(const lode_graph *pattern);

#endif
