#pragma once

#include "bench/runner/tw-bench.h"

/* A device that gives real answers, by the CPU backend, and takes made-up time on a clock of its
 * own. Times are in seconds. */
typedef struct TwFake TwFake;

typedef enum {
  TW_FAULT_NONE,
  TW_FAULT_ONE_NUMBER, /* the last number of the output is a little off */
  TW_FAULT_SILENT,     /* it writes no output */
  TW_FAULT_LOST,       /* every call fails */
} TwFault;

struct TwFake {
  const char *id;
  TwDeviceKind kind;
  gboolean is_peer;
  double planning, first_call; /* the second is added to the first call of each plan */
  double upload, compute, download, per_flop;
  const double *extra; /* added to the compute time of successive timed calls, then round again */
  guint n_extra;
  TwFault fault;
  void (*on_call)(TwFake *fake, const TwRun *run);

  guint n_calls, n_timed_calls;
  double longest_call;
  TwDevice device;
};

double tw_fake_clock(void);

/* The tuned algorithm at one size, on the fake clock, with no devices. */
TwBenchRequest *tw_fake_request_new(size_t size);
void tw_fake_join(TwFake *fake, TwBenchRequest *request);

/* Adds sizes up to `last`, each four times the one before. */
void tw_fake_sweep_to(TwBenchRequest *request, size_t last);

/* Asserts that it succeeds. */
TwBenchReport *tw_fake_run(const TwBenchRequest *request);

/* N from 16 to 65536, with every kind of result. "cuda:0" takes 10 ms, 8 of them in transfers,
 * "cpu" takes 0.1 µs an operation, "opencl:0" is wrong, "opencl:1" fails and "fftw" is a peer. */
TwBenchReport *tw_fake_sweep(void);
