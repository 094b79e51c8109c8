/* Limits on what the analysis accepts. Those of the readers are in read/io/limit.h. */
#ifndef SY_LIMIT_H
#define SY_LIMIT_H

enum {
    SY_MAX_ARTICLE_BYTES = 16 * 1024 * 1024,
    SY_MAX_MODEL_BYTES = 256 * 1024 * 1024,
    SY_MAX_JOBS = 1024
};

#endif
