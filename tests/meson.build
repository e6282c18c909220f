test_env = environment({
  'G_DEBUG': 'gc-friendly,fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'PLUMBLINE_HELPER_DIR': meson.project_build_root() / 'src',
  'TSAN_OPTIONS': 'halt_on_error=1:suppressions=' + meson.current_source_dir() / 'threads/races.supp',
  'TZ': 'UTC',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})
test_env.append('PATH', meson.project_source_root() / '_build-servers/usr/bin',
                meson.project_source_root() / '_build-servers/usr/sbin')

support_sources = files(
  'support/plumb-test-chains.c',
  'support/plumb-test-cli.c',
  'support/plumb-test-fleet.c',
  'support/plumb-test-flows.c',
  'support/plumb-test-fuzz.c',
  'support/plumb-test-grid.c',
  'support/plumb-test-growth.c',
  'support/plumb-test-logs.c',
  'support/plumb-test-nats.c',
  'support/plumb-test-series.c',
  'support/plumb-test-server.c',
  'support/plumb-test-service.c',
  'support/plumb-test-site.c',
  'support/plumb-test-system.c',
  'support/plumb-test-table.c',
  'support/plumb-test-workbook.c',
)

support_dep = declare_dependency(
  link_with: static_library('plumb-test-support', support_sources, dependencies: drawing_dep),
  dependencies: drawing_dep,
  include_directories: include_directories('.'),
)

# Each is SUITE/test-NAME, built from the C file of that name.
unit_tests = [
  'agents/test-config',
  'agents/test-limits',
  'agents/test-roster',
  'agents/test-sentinel',
  'agents/test-server',
  'agents/test-sites',
  'automata/test-commands',
  'automata/test-dfa',
  'automata/test-flow-parts',
  'automata/test-learn',
  'automata/test-limits',
  'automata/test-merge',
  'automata/test-model-file',
  'base/test-runtime',
  'capacity/test-commands',
  'capacity/test-estimates',
  'capacity/test-numerics',
  'capacity/test-plan',
  'capacity/test-parse',
  'cli/test-chart',
  'cli/test-detect',
  'cli/test-extremes',
  'cli/test-learn',
  'cli/test-limits',
  'cli/test-table',
  'faults/test-detection',
  'faults/test-follower',
  'faults/test-profile',
  'fuzz/test-corpus',
  'relations/test-lar',
  'relations/test-learn',
  'relations/test-pairwise',
  'relations/test-relation',
  'relations/test-verify',
  'io/test-csv',
  'io/test-follow',
  'io/test-input',
  'io/test-json',
  'io/test-number',
  'io/test-output',
  'io/test-time',
  'io/test-truncation',
  'project/test-file',
  'project/test-fixture-parts',
  'project/test-fixtures',
  'project/test-migrations',
  'project/test-project',
  'prometheus/test-client',
  'prometheus/test-query',
  'prometheus/test-real-server',
  'import/test-json-answers',
  'import/test-sysstat',
  'import/test-system-tools',
  'import/test-xlsx',
  'present/test-chart',
  'present/test-flow-graph',
  'present/test-layout',
  'present/test-listing',
  'present/test-names',
  'present/test-network-graph',
  'present/test-theme',
  'series/test-import-cancel',
  'series/test-import-limits',
  'series/test-prepare',
  'series/test-tables',
  'stats/test-robust',
  'logs/test-jobs',
  'logs/test-limits',
  'logs/test-readers',
]

foreach path : unit_tests
  suite = path.split('/')[0]
  name = path.split('/test-')[1]
  test(name, executable('test-' + suite + '-' + name, path + '.c', dependencies: support_dep),
    suite: suite,
    env: test_env,
    depends: [cli, cli_extras, layout_helper],
    timeout: 120,
  )
endforeach

benchmarks = [
  'agents',
  'automata',
  'cancel',
  'cancel-import',
  'capacity',
  'chart',
  'diagnosis',
  'flow-cancel',
  'graph',
  'kernel',
  'logs',
  'paper',
  'sources',
  'tables',
]

foreach name : benchmarks
  benchmark(name, executable('bench-' + name, 'bench/bench-' + name + '.c', dependencies: support_dep),
    env: test_env,
    timeout: 0,
  )
endforeach

shared_module('stall-meter', 'bench/stall-meter.c',
  dependencies: dependency('glib-2.0'),
  include_directories: includes,
)

subdir('fuzz')
subdir('ui')
