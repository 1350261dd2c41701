#include "cli/commands.h"

#include <string.h>

#define WHOLE_QUERY "Threshold,Graphs,Trees,Limits,Filter,Classes,"

const Command commands[] = {
    {.name = "explore",
     .operands = "[FILE...]",
     .summary = "browse the patterns while they are mined",
     .examples =
         "  lode                              pick a sample or a file\n"
         "  lode molecules.sdf                closed patterns, at a threshold that it picks\n"
         "  lode screen.csv --class activity --focus active\n"
         "  lode mine graphs.txt -s 5% -o patterns.jsonl\n",
     .query_groups = WHOLE_QUERY},
    {.name = "mine",
     .operands = "FILE...",
     .summary = "run a query as a batch job, and write the patterns",
     .examples = "  lode mine graphs.txt              the top 100, as a table\n"
                 "  lode mine graphs.txt -s 5% --closed --records -o patterns.jsonl\n"
                 "  lode mine drugs.smi -s 10 --where 'cycles >= 2' -o rings.html\n"
                 "  lode mine screen.csv --class activity --focus active -s 10% --closed --sort p\n"
                 "  lode mine treebank.conllu --root VERB --min-edges 4 --top 20\n",
     .query_groups = WHOLE_QUERY,
     .least_operands = 1,
     .run = command_mine},
    {.name = "info",
     .operands = "FILE...",
     .summary = "show how the data is read: format, sizes, labels, classes",
     .examples = "  lode info graphs.txt\n"
                 "  lode info screen.csv --class activity\n",
     .query_groups = "",
     .least_operands = 1,
     .run = command_info},
    {.name = "match",
     .operands = "PATTERNS FILE...",
     .summary = "find a typed pattern, or a file of patterns, in the records",
     .examples = "  lode match 'c1ccccc1C(=O)O' drugs.smi\n"
                 "  lode match 'NP(DT JJ NN)' treebank.ptb --embeddings\n"
                 "  lode mine train.sdf -s 5% --closed -o patterns.jsonl\n"
                 "  lode match patterns.jsonl test.sdf --class activity -o features.csv\n",
     .query_groups = "Graphs,Trees,Classes,",
     .least_operands = 2,
     .run = command_match},
    {.name = "explain",
     .operands = "FILE...",
     .summary = "show the search step by step, or why a pattern is or is not found",
     .examples = "  lode explain graphs.txt -s 2      every step of gSpan\n"
                 "  lode explain trees.txt -s 2 --algorithm patternmatcher\n"
                 "  lode explain graphs.txt -s 2 --closed --pattern 'A-[x]-B'\n"
                 "  lode explain graphs.txt --pattern '(0,1,A,x,B) (1,2,B,y,A)'\n"
                 "  lode explain graphs.txt -s 2 -o search-tree.svg\n"
                 "  lode explain graphs.txt -s 2 --lattice -o lattice.svg\n",
     .query_groups = WHOLE_QUERY,
     .least_operands = 1,
     .run = command_explain},
    {.name = "convert",
     .operands = "FILE...",
     .summary = "write the data as gSpan or Zaki text, for other tools",
     .examples = "  lode convert molecules.sdf --to gspan --number-labels -o molecules.txt\n"
                 "  lode convert treebank.conllu --label deprel --to zaki\n",
     .query_groups = "",
     .least_operands = 1,
     .run = command_convert},
    {0},
};

const Command *command_find(const char *name) {
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
    }
    return NULL;
}
