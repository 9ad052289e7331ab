#include "live/tw-input-format.h"

#include "base/tw-clock.h"

#include <pulse/pulseaudio.h>

#define PATIENCE_S 3.0

enum {
  POLL_US = 50000
};

static void on_answer(pa_context *context, const pa_source_info *info, int is_last, void *format) {
  if (info)
    *(TwInputFormat *)format = (TwInputFormat){.sample_rate = (int)info->sample_spec.rate,
                                               .channels = info->sample_spec.channels};
  else
    pa_context_disconnect(context);
}

TwInputFormat tw_input_format_ask_server(const char *id) {
  TwInputFormat format = {0};
  pa_mainloop *loop = pa_mainloop_new();
  pa_context *context = loop ? pa_context_new(pa_mainloop_get_api(loop), "Twiddle") : NULL;
  pa_operation *question = NULL;
  double deadline = tw_clock_now() + PATIENCE_S;
  if (context && pa_context_connect(context, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL) >= 0)
    while (PA_CONTEXT_IS_GOOD(pa_context_get_state(context)) && tw_clock_now() < deadline &&
           pa_mainloop_prepare(loop, POLL_US) >= 0 && pa_mainloop_poll(loop) >= 0 &&
           pa_mainloop_dispatch(loop) >= 0)
      if (!question && pa_context_get_state(context) == PA_CONTEXT_READY)
        question = pa_context_get_source_info_by_name(context, id, on_answer, &format);
  if (context)
    pa_context_disconnect(context);
  g_clear_pointer(&question, pa_operation_unref);
  g_clear_pointer(&context, pa_context_unref);
  g_clear_pointer(&loop, pa_mainloop_free);
  return format;
}
