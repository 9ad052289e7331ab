bench_sources = files(
  'tw-bench-device.c',
  'tw-bench-report.c',
  'tw-bench-result.c',
  'tw-contender.c',
  'tw-crossover.c',
  'formats/tw-bench-read.c',
  'formats/tw-bench-table.c',
  'formats/tw-bench-write.c',
  'plots/tw-bench-bars.c',
  'plots/tw-bench-brief.c',
  'plots/tw-bench-marks.c',
  'plots/tw-bench-picture.c',
  'plots/tw-bench-style.c',
  'plots/tw-bench-sweep.c',
  'plots/tw-bench-view.c',
  'runner/tw-bench-request.c',
  'runner/tw-bench-task.c',
  'runner/tw-bench-timer.c',
  'runner/tw-bench.c',
  'runner/tw-reference.c',
)

bench_deps = [plot_dep, report_dep]
bench_lib = static_library('tw-bench', bench_sources, dependencies: bench_deps)
bench_dep = declare_dependency(link_with: bench_lib, dependencies: bench_deps)
