/* GLib synchronises with futexes and atomics in code that ThreadSanitizer cannot see. .ci/run links
 * our calls through these wrappers, which declare each ordering that GLib promises and no other. */
#include <gio/gio.h>

void __tsan_acquire(void *address);
void __tsan_release(void *address);

#define WRAP(type, name, ...)                                                                      \
  type __real_##name(__VA_ARGS__);                                                                 \
  type __wrap_##name(__VA_ARGS__);                                                                 \
  type __wrap_##name(__VA_ARGS__)

WRAP(void, g_mutex_lock, GMutex *mutex) {
  __real_g_mutex_lock(mutex);
  __tsan_acquire(mutex);
}

WRAP(gboolean, g_mutex_trylock, GMutex *mutex) {
  gboolean locked = __real_g_mutex_trylock(mutex);
  if (locked)
    __tsan_acquire(mutex);
  return locked;
}

WRAP(void, g_mutex_unlock, GMutex *mutex) {
  __tsan_release(mutex);
  __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *cond, GMutex *mutex) {
  __tsan_release(mutex);
  __real_g_cond_wait(cond, mutex);
  __tsan_acquire(mutex);
}

WRAP(gboolean, g_cond_wait_until, GCond *cond, GMutex *mutex, gint64 end_time) {
  __tsan_release(mutex);
  gboolean signalled = __real_g_cond_wait_until(cond, mutex, end_time);
  __tsan_acquire(mutex);
  return signalled;
}

/* A callback on its way to another thread, which sees whatever was done before it left. */
typedef struct {
  GCallback func;
  gpointer data;
  GDestroyNotify free_data;
  gpointer key;
} Call;

static Call *send_call(Call call) {
  Call *sent = g_memdup2(&call, sizeof call);
  __tsan_release(sent);
  return sent;
}

static gpointer run_once(gpointer data) {
  Call *call = data;
  gpointer result = ((GThreadFunc)call->func)(call->data);
  __tsan_release(call->key);
  return result;
}

/* g_once() and g_once_init_enter() read these same addresses inline, where they are seen. */
WRAP(gpointer, g_once_impl, GOnce *once, GThreadFunc func, gpointer data) {
  Call call = {.func = G_CALLBACK(func), .data = data, .key = (gpointer)&once->status};
  gpointer result = __real_g_once_impl(once, run_once, &call);
  __tsan_acquire(call.key);
  return result;
}

WRAP(gboolean, g_once_init_enter, volatile void *location) {
  gboolean is_first = __real_g_once_init_enter(location);
  __tsan_acquire((void *)location);
  return is_first;
}

WRAP(void, g_once_init_leave, volatile void *location, gsize result) {
  __tsan_release((void *)location);
  __real_g_once_init_leave(location, result);
}

static void run_pooled(gpointer item, gpointer data) {
  Call *call = data;
  __tsan_acquire(item);
  ((GFunc)call->func)(item, call->data);
}

WRAP(GThreadPool *, g_thread_pool_new, GFunc func, gpointer data, int max_threads,
     gboolean exclusive, GError **error) {
  return __real_g_thread_pool_new(run_pooled,
                                  send_call((Call){.func = G_CALLBACK(func), .data = data}),
                                  max_threads, exclusive, error);
}

WRAP(gboolean, g_thread_pool_push, GThreadPool *pool, gpointer item, GError **error) {
  __tsan_release(item);
  return __real_g_thread_pool_push(pool, item, error);
}

static gboolean run_idle(gpointer data) {
  Call *call = data;
  __tsan_acquire(call);
  return ((GSourceFunc)call->func)(call->data);
}

static void free_idle(gpointer data) {
  g_autofree Call *call = data;
  if (call->free_data)
    call->free_data(call->data);
}

WRAP(guint, g_idle_add_full, int priority, GSourceFunc func, gpointer data,
     GDestroyNotify free_data) {
  Call *call = send_call((Call){G_CALLBACK(func), data, free_data, NULL});
  return __real_g_idle_add_full(priority, run_idle, call, free_idle);
}

static void run_task(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  __tsan_acquire(task);
  ((GTaskThreadFunc)g_object_get_data(G_OBJECT(task), "tsan-func"))(task, source, data,
                                                                    cancellable);
  __tsan_release(task);
}

WRAP(void, g_task_run_in_thread, GTask *task, GTaskThreadFunc func) {
  g_object_set_data(G_OBJECT(task), "tsan-func", func);
  __tsan_release(task);
  __real_g_task_run_in_thread(task, run_task);
}

WRAP(gboolean, g_task_propagate_boolean, GTask *task, GError **error) {
  __tsan_acquire(task);
  return __real_g_task_propagate_boolean(task, error);
}

static _Thread_local GDestroyNotify pending_clear;

static void clear_box(gpointer box) {
  __tsan_acquire(box);
  if (pending_clear)
    pending_clear(box);
}

/* Whoever lets go last sees what every earlier holder did. */
WRAP(void, g_atomic_rc_box_release_full, gpointer box, GDestroyNotify clear) {
  __tsan_release(box);
  pending_clear = clear;
  __real_g_atomic_rc_box_release_full(box, clear_box);
}
