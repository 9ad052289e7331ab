bench_sources = files(
  'tw-bench-bars.c',
  'tw-bench-brief.c',
  'tw-bench-device.c',
  'tw-bench-lane.c',
  'tw-bench-read.c',
  'tw-bench-report.c',
  'tw-bench-result.c',
  'tw-bench-style.c',
  'tw-bench-sweep.c',
  'tw-bench-table.c',
  'tw-bench-task.c',
  'tw-bench-view.c',
  'tw-bench-write.c',
  'tw-bench.c',
  'tw-crossover.c',
  'tw-reference.c',
)

bench_deps = [plot_dep, report_dep]
bench_lib = static_library('tw-bench', bench_sources, dependencies: bench_deps)
bench_dep = declare_dependency(link_with: bench_lib, dependencies: bench_deps)
