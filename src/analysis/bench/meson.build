analysis_sources += files(
  'tw-bench.c',
  'tw-bench-device.c',
  'tw-bench-lane.c',
  'tw-bench-read.c',
  'tw-bench-report.c',
  'tw-bench-result.c',
  'tw-bench-table.c',
  'tw-bench-task.c',
  'tw-bench-write.c',
  'tw-crossover.c',
  'tw-reference.c',
)
