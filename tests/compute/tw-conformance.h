#pragma once

#include "compute/tw-test-data.h"
#include "compute/tw-test-reference.h"

/* What a check runs on. */
typedef struct {
  TwDevice *device;
  TwAlgorithm algorithm;
  /* Each new kind of plan costs such a device about a second, so it gets few, well-chosen sizes. */
  gboolean compiles;
} TwSubject;

/* Each list ends with an empty row. */
typedef struct {
  const char *name;
  void (*run)(const TwSubject *subject);
} TwCheck;

/* These run for every algorithm... */
extern const TwCheck tw_transform_checks[], tw_power_checks[], tw_run_checks[];

/* ...as do these, where the backend keeps samples... */
extern const TwCheck tw_resident_checks[];

/* ...and these once a device. */
extern const TwCheck tw_window_checks[], tw_classroom_checks[];

/* Plans `spec` with the subject's algorithm. */
TwPlan *tw_subject_plan(const TwSubject *subject, TwPlanSpec spec);

/* Runs one transform and returns its result. */
TwTestBuffer tw_subject_transform(const TwSubject *subject, const TwTestBuffer *in,
                                  gboolean inverse);

/* The one size for checks that are not about sizes, so that they share their kernels. */
size_t tw_subject_usual_size(const TwSubject *subject);

/* The sizes, as size_t, at which to check plans with that reduction. */
GArray *tw_subject_list_sizes(const TwSubject *subject, TwReduction reduction);
