/* kith.h from plain C: a reminder from the request to its delivery, and what the interface refuses. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kith.h"

#define CHECK(condition) check(condition, #condition, __LINE__)

typedef struct {
  int64_t now_ms;
  char job[1024];
  kith_engine* engine;
  int reentered;
} test_host;

static int failures = 0;

static void check(int holds, const char* condition, int line) {
  if (!holds) fprintf(stderr, "line %d: %s\n", line, condition);
  failures += !holds;
}

/* Whether the result holds the text. Frees it. */
static int gives(char* result, const char* part) {
  const int found = strstr(result, part) != NULL;
  if (!found) fprintf(stderr, "got %s\n", result);
  kith_free(result);
  return found;
}

static int64_t now_ms(void* context) { return ((test_host*)context)->now_ms; }

static void cron_list(void* context, const char* request, kith_reply* reply) {
  (void)context, (void)request;
  kith_reply_set(reply, "{\"jobs\": []}");
}

static void cron_add(void* context, const char* request, kith_reply* reply) {
  test_host* host = context;
  if (strstr(request, "\"channel\":\"test\"")) snprintf(host->job, sizeof host->job, "%s", request);
  host->reentered = gives(kith_due(host->engine, NULL, NULL), "\"ok\":true");
  kith_reply_set(reply, "{\"id\": \"job\"}");
}

static void cron_remove(void* context, const char* request, kith_reply* reply) {
  (void)context, (void)request;
  kith_reply_set(reply, "{}");
}

static void test_reminder(test_host* host) {
  const char* as_host = "{\"role\": \"host\"}";
  const char* as_user = "{\"route\": {\"channel\": \"test\"}}";
  kith_engine* engine = host->engine;
  char args[128];

  CHECK(gives(kith_intercept_message(engine, "{\"text\": \"Remind me tomorrow at 3 to call the bank\"}", as_user),
              "\"due_at\":\"2027-01-05T15:00:00+00:00\""));
  CHECK(gives(kith_build_runtime_context(engine, NULL, as_user), "Tue 5 Jan, 15:00"));
  CHECK(gives(kith_call(engine, "reconcile", NULL, as_host), "\"ok\":true"));
  CHECK(host->reentered);
  CHECK(strstr(host->job, "\"at\":\"2027-01-05T15:00:00Z\"") && !strstr(host->job, "bank"));
  const char* ticket = strstr(host->job, "kith-ticket:");
  if (!ticket) return;

  host->now_ms += 29LL * 3600 * 1000;
  snprintf(args, sizeof args, "{\"ticket\": \"%.32s\"}", ticket);
  CHECK(gives(kith_render(engine, args, as_user), "forbidden"));
  CHECK(gives(kith_render(engine, args, as_host), "\"text\":\"Reminder: call the bank\""));
  CHECK(gives(kith_render(engine, args, as_host), "\"text\":null"));
  CHECK(gives(kith_complete(engine, "{\"id\": \"kith_1\"}", NULL), "\"status\":\"closed\""));
}

static void test_refusals(kith_engine* engine) {
  char* error = NULL;
  CHECK(gives(kith_call(engine, "no_such_tool", NULL, NULL), "not_found"));
  CHECK(gives(kith_call(NULL, "due", NULL, NULL), "NULL"));
  CHECK(gives(kith_intercept_message(engine, "{\"text\": ", NULL), "not valid JSON"));
  CHECK(gives(kith_intercept_message(engine, "{\"text\": \"\xff\"}", NULL), "not valid UTF-8"));
  CHECK(gives(kith_intercept_message(engine, "{\"text\": 7}", NULL), "text must be of type string"));
  CHECK(gives(kith_due(engine, "[]", NULL), "must be a JSON object"));
  CHECK(gives(kith_due(engine, NULL, "{\"group\": true}"), "forbidden"));
  CHECK(kith_open("{}", NULL, &error) == NULL && gives(error, "home is required"));
  CHECK(kith_open("{\"home\": \".\", \"agent\": \"../up\"}", NULL, NULL) == NULL);
  kith_close(NULL);
  kith_free(NULL);
}

int main(void) {
  char home[] = "abi-home-XXXXXX";
  char text[128];
  test_host host = {1799056800000LL, "", NULL, 0}; /* Monday 4 January 2027, 10:00 UTC */
  /* The table of a header that ended at cron_remove. What lies past its size must not be read. */
  kith_host table = {offsetof(kith_host, complete), &host, now_ms, NULL, cron_list, cron_add, cron_remove, cron_remove};

  CHECK(strchr(kith_version(), '.') != NULL);
  snprintf(text, sizeof text, "{\"home\": \"%s\"}", mkdtemp(home));
  host.engine = kith_open(text, &table, NULL);
  CHECK(host.engine != NULL);
  test_reminder(&host);
  test_refusals(host.engine);
  kith_close(host.engine);
  snprintf(text, sizeof text, "rm -r %s", home);
  return system(text) != 0 || failures > 0; /* NOLINT(concurrency-mt-unsafe,bugprone-command-processor) */
}
