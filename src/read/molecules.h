/* Collects molecules' texts, has RDKit parse a batch of them on all threads, and adds them to the
 * data set in their order. */
#ifndef LODE_READ_MOLECULES_H
#define LODE_READ_MOLECULES_H

#include "read/loader.h"
#include "read/rdkit/adapter.h"

#include <stdatomic.h>

typedef struct {
    size_t line;
    size_t text, name, class_value; /* places in the batch's `texts` */
    Molecule molecule;
} PendingMolecule;

typedef struct {
    Loader *loader;
    MoleculeParser *parse;
    bool molfiles;
    Bytes texts;
    VECTOR(PendingMolecule) pending;
    atomic_size_t next_to_parse;
} MoleculeBatch;

/* Fails if RDKit is missing. Whatever the result, the batch must be closed. */
lode_status molecules_open(MoleculeBatch *batch, Loader *loader, bool molfiles);
lode_status molecules_add(MoleculeBatch *batch, Slice text, Slice name, Slice class_value,
                          size_t line);
/* Adds what is still pending if `status` is LODE_OK, and frees the batch. */
lode_status molecules_close(MoleculeBatch *batch, lode_status status);

#endif
