/* Unpacks a stream of bytes if it is gzip, and passes any other on as it is. libarchive could
 * unpack it, but never looks at gzip's checksum, so a damaged file would load as other data. */
#ifndef LODE_READ_GUNZIP_H
#define LODE_READ_GUNZIP_H

#include "read/input.h"

#include <zlib.h>

typedef struct {
    lode_job *job;
    const char *name;
    ByteSupply supply;
    void *context;
    char *block;
    z_stream stream; /* its input is what is left of `block`, gzip or not */
    bool is_gzip, in_member;
} Gunzip;

/* Reads the first bytes, and sets `is_gzip`. Whatever the result, it must be closed. */
lode_status gunzip_open(Gunzip *gunzip, const char *name, ByteSupply supply, void *context,
                        lode_job *job);
void gunzip_close(Gunzip *gunzip);

/* As a ByteSupply. Only reading to the end verifies the last checksum. */
lode_status gunzip_read(Gunzip *gunzip, char *bytes, size_t *size);

lode_status fail_as_damaged(lode_job *job, const char *name, const char *cause);

#endif
