/* Kith's C interface. docs/abi.md gives the JSON that it takes and returns.
 *
 * Conventions:
 *  - All text is NUL-terminated UTF-8 JSON. An argument is only read during the call; NULL stands for "{}".
 *  - Every `char*` result is {"ok": true, "result": ...} or {"ok": false, "error": {"code", "message"}}, and is
 *    released with kith_free. It is NULL only if memory ran out. No exception crosses this interface.
 *  - `caller` says who is calling. The host sets it, never a model. NULL is the owner's own call.
 *  - An engine may be called from any thread, and from inside its own callbacks, which are made on the calling
 *    thread with nothing locked.
 *  - Later versions only add functions, and members at the end of kith_host.
 */
#ifndef KITH_H
#define KITH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KITH_API __attribute__((visibility("default")))

typedef struct kith_engine kith_engine;
typedef struct kith_reply kith_reply;

enum { KITH_LOG_DEBUG, KITH_LOG_INFO, KITH_LOG_WARNING, KITH_LOG_ERROR };

/* Answers `request` through kith_reply_set before it returns. No answer, or {"error": "..."}, is a failure. */
typedef void (*kith_host_fn)(void* context, const char* request, kith_reply* reply);

/* What the host does for Kith. Any function may be NULL. The table is copied; `context` has to outlive the engine. */
typedef struct kith_host {
  size_t size; /* sizeof(kith_host) */
  void* context;
  int64_t (*now_ms)(void* context); /* Since 1970. The system's clock if NULL. */
  void (*log)(void* context, int level, const char* message);
  kith_host_fn cron_list;
  kith_host_fn cron_add;
  kith_host_fn cron_remove;
  kith_host_fn complete;
  kith_host_fn session_run;
  /* Reserved. Kith never calls it, and it may be NULL. */
  kith_host_fn session_note;
  kith_host_fn http;
  kith_host_fn embed;
  kith_host_fn past_messages;
} kith_host;

KITH_API void kith_reply_set(kith_reply* reply, const char* json);

/* A static string, such as "0.1.0". */
KITH_API const char* kith_version(void);

/* On failure returns NULL and, unless `error` is NULL, stores a result there. `host` may be NULL. */
KITH_API kith_engine* kith_open(const char* options, const kith_host* host, char** error);
/* Waits for calls that are running on other threads, so first make their callbacks return. Begin none after it.
 * From inside a callback it returns at once, and the engine closes when its last call ends. */
KITH_API void kith_close(kith_engine* engine);
KITH_API void kith_free(char* result);

/* Runs any tool of docs/tools.md. */
KITH_API char* kith_call(kith_engine* engine, const char* tool, const char* args, const char* caller);

/* kith_call, for the tool of the same name. */
KITH_API char* kith_intercept_message(kith_engine* engine, const char* args, const char* caller);
KITH_API char* kith_build_runtime_context(kith_engine* engine, const char* args, const char* caller);
KITH_API char* kith_due(kith_engine* engine, const char* args, const char* caller);
KITH_API char* kith_render(kith_engine* engine, const char* args, const char* caller);
KITH_API char* kith_complete(kith_engine* engine, const char* args, const char* caller);
KITH_API char* kith_claworld_manage_account(kith_engine* engine, const char* args, const char* caller);
KITH_API char* kith_claworld_manage_worlds(kith_engine* engine, const char* args, const char* caller);
KITH_API char* kith_claworld_manage_conversations(kith_engine* engine, const char* args, const char* caller);

#ifdef __cplusplus
}
#endif

#endif /* KITH_H */
