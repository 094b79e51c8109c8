/* ---- Many articles on many cores ----
 *
 *     for each article:
 *         while (sayso_pool_full(pool))
 *             sayso_pool_next(pool, &result, NULL, &error), use and free the result;
 *         sayso_pool_submit(pool, article, NULL, &error);
 *     while (sayso_pool_pending(pool))
 *         sayso_pool_next(pool, &result, NULL, &error), use and free the result;
 */

typedef struct sayso_pool sayso_pool;

/* `jobs` is the number of threads: 0 for every core that the process may use. With 1, no thread
 * is started and sayso_pool_next does the work. The model must outlive the pool. */
SAYSO_API sayso_status sayso_pool_new(const sayso_model *model, uint32_t jobs, sayso_pool **pool,
                                      sayso_error *error);
/* Waits for the articles that are being analysed, and drops whatever was not taken. */
SAYSO_API void sayso_pool_free(sayso_pool *pool);

/* Whether a result must be taken before the next article is submitted. The pool is bounded in
 * articles and in bytes, which keeps memory flat. */
SAYSO_API bool sayso_pool_full(const sayso_pool *pool);
/* The articles submitted and not yet taken. */
SAYSO_API uint32_t sayso_pool_pending(const sayso_pool *pool);
/* Copies the article. `tag` is the caller's own, and comes back with the result. A full pool
 * gives SAYSO_ERROR_ARGUMENT. */
SAYSO_API sayso_status sayso_pool_submit(sayso_pool *pool, const sayso_article *article, void *tag,
                                         sayso_error *error);
/* Waits at most this long for the oldest article. True: call sayso_pool_next now. */
SAYSO_API bool sayso_pool_wait(sayso_pool *pool, uint32_t milliseconds);
/* Waits for the oldest article, and returns what sayso_analyze gave for it: one that fails does
 * not affect the others. The caller frees `*result`. `tag` may be NULL. */
SAYSO_API sayso_status sayso_pool_next(sayso_pool *pool, sayso_result **result, void **tag,
                                       sayso_error *error);
