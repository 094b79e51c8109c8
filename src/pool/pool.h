/* More work for the threads of a sayso_pool. */
#ifndef SY_POOL_H
#define SY_POOL_H

#include "sayso.h"

/* Something slow that is made from each result, on the thread that analysed it. */
typedef struct {
    void *(*make)(const void *context, const sayso_result *result);
    void (*release)(void *made); /* also gets NULL */
    const void *context;
    void *made; /* from the result that was taken last, until the next is or the pool is freed */
} sy_sequel;

/* Before the first article. `sequel` may be NULL, and must outlive the pool. */
void sy_pool_set_sequel(sayso_pool *pool, sy_sequel *sequel);

#endif
