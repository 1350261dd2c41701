/* The input formats. To add one, write its two functions and give it a row in formats.c. */
#ifndef LODE_READ_FORMATS_H
#define LODE_READ_FORMATS_H

#include "read/loader.h"

/* The format that --from names; a usage error if there is none. */
lode_status format_named(const char *name, lode_job *job, const InputFormat **format);
/* The format of the loader's current file, by its content; NULL if none fits. */
const InputFormat *format_of_content(const Loader *loader);
/* "gspan, zaki, ...", for g_free. */
char *format_names(void);

bool gspan_recognise(const Loader *loader, Slice head);
lode_status gspan_read(Loader *loader, Input *input);

bool zaki_recognise(const Loader *loader, Slice head);
lode_status zaki_read(Loader *loader, Input *input);
/* Whether the lines read well as trees, for formats whose lines can look the same. */
bool zaki_is_likely(Slice head);
/* Less the " - SUPPORT" with which miners end a pattern's line. */
Slice zaki_without_support(Slice line);

bool smiles_recognise(const Loader *loader, Slice head);
lode_status smiles_read(Loader *loader, Input *input);

bool sdf_recognise(const Loader *loader, Slice head);
lode_status sdf_read(Loader *loader, Input *input);

bool tudataset_recognise(const Loader *loader, Slice head);
lode_status tudataset_read(Loader *loader, Input *input);
lode_status tudataset_finish(Loader *loader);
void tudataset_discard(Loader *loader);

bool dot_recognise(const Loader *loader, Slice head);
lode_status dot_read(Loader *loader, Input *input);

bool graphml_recognise(const Loader *loader, Slice head);
lode_status graphml_read(Loader *loader, Input *input);

bool json_recognise(const Loader *loader, Slice head);
lode_status json_read(Loader *loader, Input *input);

bool edge_list_recognise(const Loader *loader, Slice head);
lode_status edge_list_read(Loader *loader, Input *input);

bool penn_recognise(const Loader *loader, Slice head);
lode_status penn_read(Loader *loader, Input *input);

bool conllu_recognise(const Loader *loader, Slice head);
lode_status conllu_read(Loader *loader, Input *input);

bool newick_recognise(const Loader *loader, Slice head);
lode_status newick_read(Loader *loader, Input *input);
lode_status newick_finish(Loader *loader);

bool xml_tree_recognise(const Loader *loader, Slice head);
lode_status xml_tree_read(Loader *loader, Input *input);

#endif
