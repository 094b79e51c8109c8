/* Threads that analyse articles, with results handed back in the order of submission. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#include "pool/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "analyze/document.h"
#include "base/error.h"
#include "base/limit.h"

/* Enough that the other threads stay busy while one works on a long article. */
enum { ARTICLES_PER_THREAD = 32, BYTES_PER_THREAD = 256 * 1024, STACK_BYTES = 2 * 1024 * 1024 };

typedef struct {
    sayso_result *copy; /* holds the article until it is analysed */
    size_t text_size;
    void *tag;
    bool done;
    sayso_status status;
    sayso_result *result;
    void *made; /* by the sequel */
    sayso_error error;
} job;

typedef struct {
    sayso_pool *pool;
    sayso_analyzer *analyzer;
    pthread_t thread;
} worker;

struct sayso_pool {
    const sayso_model *model;
    sy_sequel *sequel;
    worker *workers;
    uint32_t most_threads, threads; /* started as work comes, so one article costs one */
    job *jobs;                      /* a ring */
    uint32_t capacity;
    uint64_t taken; /* the owner's, like `pending_bytes` */
    size_t pending_bytes;

    pthread_mutex_t lock; /* guards what follows, and each job's `done` */
    pthread_cond_t has_work, has_result;
    uint64_t submitted, started;
    bool closing;
};

static uint32_t usable_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        return (uint32_t)SY_MIN(CPU_COUNT(&allowed), SY_MAX_JOBS);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online < 1 ? 1 : (uint32_t)SY_MIN(online, SY_MAX_JOBS);
}

static void analyze(sayso_analyzer *analyzer, const sy_sequel *sequel, job *work) {
    work->status = sayso_analyze(analyzer, &work->copy->article, &work->result, &work->error);
    sayso_result_free(work->copy);
    work->copy = NULL;
    if (sequel && !work->status)
        work->made = sequel->make(sequel->context, work->result);
}

/* Releases what was made before. */
static void hand_over(sy_sequel *sequel, void *made) {
    if (sequel) {
        sequel->release(sequel->made);
        sequel->made = made;
    }
}

static void *run_worker(void *context) {
    worker *self = context;
    sayso_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->started == pool->submitted) {
            pthread_cond_wait(&pool->has_work, &pool->lock);
            continue;
        }
        job *work = &pool->jobs[pool->started++ % pool->capacity];
        pthread_mutex_unlock(&pool->lock);
        analyze(self->analyzer, pool->sequel, work);
        pthread_mutex_lock(&pool->lock);
        work->done = true;
        pthread_cond_signal(&pool->has_result);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* Signals stay with the host's own threads. */
static bool start_thread(worker *fresh) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = !pthread_create(&fresh->thread, &attributes, run_worker, fresh);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

/* Where the system grants no more, the pool goes on with the threads that it has, or none. */
static void add_thread(sayso_pool *pool) {
    worker *fresh = &pool->workers[pool->threads];
    fresh->pool = pool;
    if ((fresh->analyzer || !sayso_analyzer_new(pool->model, &fresh->analyzer, NULL)) &&
        start_thread(fresh))
        pool->threads++;
    else
        pool->most_threads = pool->threads;
}

sayso_status sayso_pool_new(const sayso_model *model, uint32_t jobs, sayso_pool **pool,
                            sayso_error *error) {
    *pool = NULL;
    if (jobs > SY_MAX_JOBS)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "at most %d jobs can run", SY_MAX_JOBS);
    if (!jobs)
        jobs = usable_cores();
    sayso_pool *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return sy_out_of_memory(error);
    *fresh = (sayso_pool){.model = model,
                          .most_threads = jobs > 1 ? jobs : 0,
                          .capacity = jobs > 1 ? jobs * ARTICLES_PER_THREAD : 1,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .has_work = PTHREAD_COND_INITIALIZER,
                          .has_result = PTHREAD_COND_INITIALIZER};
    fresh->workers = calloc(jobs + 1, sizeof(worker));
    fresh->jobs = calloc(fresh->capacity, sizeof(job));
    sayso_status status = fresh->workers && fresh->jobs
                              ? sayso_analyzer_new(model, &fresh->workers[0].analyzer, error)
                              : sy_out_of_memory(error);
    if (status)
        sayso_pool_free(fresh);
    else
        *pool = fresh;
    return status;
}

void sy_pool_set_sequel(sayso_pool *pool, sy_sequel *sequel) { pool->sequel = sequel; }

void sayso_pool_free(sayso_pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->threads; i++)
        pthread_join(pool->workers[i].thread, NULL);
    for (uint32_t i = 0; pool->workers && i <= pool->threads; i++)
        sayso_analyzer_free(pool->workers[i].analyzer);
    for (uint64_t i = pool->taken; i < pool->submitted; i++) {
        sayso_result_free(pool->jobs[i % pool->capacity].copy);
        sayso_result_free(pool->jobs[i % pool->capacity].result);
        hand_over(pool->sequel, pool->jobs[i % pool->capacity].made);
    }
    hand_over(pool->sequel, NULL);
    pthread_cond_destroy(&pool->has_result);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
    free(pool->jobs);
    free(pool->workers);
    free(pool);
}

uint32_t sayso_pool_pending(const sayso_pool *pool) {
    return (uint32_t)(pool->submitted - pool->taken);
}

bool sayso_pool_full(const sayso_pool *pool) {
    uint32_t pending = sayso_pool_pending(pool), threads = SY_MAX(pool->most_threads, 1);
    return pending == pool->capacity ||
           (pending >= threads && pool->pending_bytes >= (size_t)threads * BYTES_PER_THREAD);
}

sayso_status sayso_pool_submit(sayso_pool *pool, const sayso_article *article, void *tag,
                               sayso_error *error) {
    if (sayso_pool_full(pool))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "the pool is full: take a result first");
    if (!article->text && article->text_size)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "the article has no text");
    sy_document *copy = sy_document_new(article);
    if (!copy)
        return sy_out_of_memory(error);
    pool->jobs[pool->submitted % pool->capacity] =
        (job){.copy = &copy->result, .text_size = article->text_size, .tag = tag};
    pool->pending_bytes += article->text_size;
    pthread_mutex_lock(&pool->lock);
    pool->submitted++;
    pthread_cond_signal(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    if (pool->threads < SY_MIN(pool->most_threads, sayso_pool_pending(pool)))
        add_thread(pool);
    return SAYSO_OK;
}

bool sayso_pool_wait(sayso_pool *pool, uint32_t milliseconds) {
    if (!pool->threads || !sayso_pool_pending(pool))
        return sayso_pool_pending(pool) > 0;
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    int64_t nanoseconds = deadline.tv_nsec + (int64_t)milliseconds * 1000000;
    deadline.tv_sec += (time_t)(nanoseconds / 1000000000);
    deadline.tv_nsec = (long)(nanoseconds % 1000000000);
    const job *oldest = &pool->jobs[pool->taken % pool->capacity];
    pthread_mutex_lock(&pool->lock);
    for (bool late = !milliseconds; !oldest->done && !late;)
        late = pthread_cond_timedwait(&pool->has_result, &pool->lock, &deadline) != 0;
    bool done = oldest->done;
    pthread_mutex_unlock(&pool->lock);
    return done;
}

sayso_status sayso_pool_next(sayso_pool *pool, sayso_result **result, void **tag,
                             sayso_error *error) {
    *result = NULL;
    if (!sayso_pool_pending(pool))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "the pool holds no article");
    job *oldest = &pool->jobs[pool->taken % pool->capacity];
    if (pool->threads) {
        pthread_mutex_lock(&pool->lock);
        while (!oldest->done)
            pthread_cond_wait(&pool->has_result, &pool->lock);
        pthread_mutex_unlock(&pool->lock);
    } else {
        analyze(pool->workers[0].analyzer, pool->sequel, oldest);
    }
    pool->taken++;
    pool->pending_bytes -= oldest->text_size;
    *result = oldest->result;
    hand_over(pool->sequel, oldest->made);
    if (tag)
        *tag = oldest->tag;
    if (oldest->status && error)
        *error = oldest->error;
    return oldest->status;
}
