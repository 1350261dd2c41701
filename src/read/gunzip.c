#include "read/gunzip.h"

enum {
    GZIP_WINDOW = MAX_WBITS + 16 /* zlib's way to ask for gzip's header and trailer */
};

lode_status fail_as_damaged(lode_job *job, const char *name, const char *cause) {
    return job_fail(job, LODE_BAD_INPUT,
                    "%s: cannot be unpacked (%s); it may be damaged or cut short", name,
                    cause ? cause : "no cause given");
}

/* Reads until `least` bytes are at hand, or to the end. The block must have been used up. */
static lode_status refill(Gunzip *gunzip, size_t least) {
    z_stream *stream = &gunzip->stream;
    stream->next_in = (Bytef *)gunzip->block;
    for (size_t size = 1; size > 0 && stream->avail_in < least;) {
        size = INPUT_BLOCK - stream->avail_in;
        TRY(gunzip->supply(gunzip->context, gunzip->block + stream->avail_in, &size));
        stream->avail_in += (uInt)size;
    }
    return LODE_OK;
}

lode_status gunzip_open(Gunzip *gunzip, const char *name, ByteSupply supply, void *context,
                        lode_job *job) {
    *gunzip = (Gunzip){job, name, supply, context, .block = g_malloc(INPUT_BLOCK)};
    TRY(refill(gunzip, 2));
    if (!slice_starts((Slice){gunzip->block, gunzip->stream.avail_in}, "\x1f\x8b")) {
        return LODE_OK;
    }
    gunzip->is_gzip = inflateInit2(&gunzip->stream, GZIP_WINDOW) == Z_OK;
    return gunzip->is_gzip ? LODE_OK : LODE_OUT_OF_MEMORY;
}

void gunzip_close(Gunzip *gunzip) {
    if (gunzip->is_gzip) {
        inflateEnd(&gunzip->stream);
    }
    g_free(gunzip->block);
}

static void consume(z_stream *stream, size_t size) {
    stream->next_in += size;
    stream->avail_in -= (uInt)size;
}

static lode_status pass_on(Gunzip *gunzip, char *bytes, size_t *size) {
    z_stream *stream = &gunzip->stream;
    if (stream->avail_in == 0) {
        return gunzip->supply(gunzip->context, bytes, size);
    }
    *size = MIN(*size, stream->avail_in);
    memcpy(bytes, stream->next_in, *size);
    consume(stream, *size);
    return LODE_OK;
}

/* A file may be several members end to end, as cat and bgzip make them, and padded with zeros. */
static lode_status inflate_some(Gunzip *gunzip) {
    z_stream *stream = &gunzip->stream;
    if (!gunzip->in_member && *stream->next_in == 0) {
        consume(stream, 1);
        return LODE_OK;
    }
    int result = inflate(stream, Z_NO_FLUSH);
    gunzip->in_member = result != Z_STREAM_END;
    if (result == Z_STREAM_END) {
        result = inflateReset(stream);
    }
    return result == Z_OK          ? LODE_OK
           : result == Z_MEM_ERROR ? LODE_OUT_OF_MEMORY
                                   : fail_as_damaged(gunzip->job, gunzip->name, stream->msg);
}

lode_status gunzip_read(Gunzip *gunzip, char *bytes, size_t *size) {
    if (!gunzip->is_gzip) {
        return pass_on(gunzip, bytes, size);
    }
    z_stream *stream = &gunzip->stream;
    stream->next_out = (Bytef *)bytes;
    stream->avail_out = (uInt)*size;
    while (stream->avail_out == *size) {
        if (stream->avail_in == 0) {
            TRY(refill(gunzip, 1));
        }
        if (stream->avail_in == 0) {
            *size = 0;
            return gunzip->in_member ? fail_as_damaged(gunzip->job, gunzip->name, "it ends early")
                                     : LODE_OK;
        }
        TRY(inflate_some(gunzip));
    }
    *size -= stream->avail_out;
    return LODE_OK;
}
