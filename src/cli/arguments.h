/* What the command line says. */
#ifndef LODE_CLI_ARGUMENTS_H
#define LODE_CLI_ARGUMENTS_H

#include "lode/write.h"
#include "model/query_options.h"

#include <glib.h>

typedef struct Command Command;

/* It owns all its strings. A new option is a field here and a row in switches.c. */
typedef struct {
    const Command *command;
    GPtrArray *operand_list;
    const char *const *operands; /* the items of that list, and then NULL */
    lode_query query;
    lode_read_options read;
    lode_job_options job;
    const QueryOption *graph_option, *tree_option; /* one of each sort that was given, or NULL */

    char *to, *output, *sort;
    bool records, embeddings, number_labels;
    bool no_pushing;
    bool counts;
    uint32_t max_matches; /* 0: the default */
    char *pattern, *label_order, *steps;
    bool lattice;
    bool verbose, quiet, help, version;
    bool no_mining_ahead;
} Arguments;

/* Returns NULL, or a usage error that the caller frees. Either way, free the arguments after. */
char *arguments_parse(Arguments *arguments, int count, char **words);
void arguments_free(Arguments *arguments);

#endif
