# A program links only the libraries that its objects use, which keeps start-up short.
core_deps = [
  dependency('gio-unix-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0', version: '>= 1.6'),
  # OpenBLAS comes first, so that GSL's calls reach it rather than GSL's own, much slower, CBLAS.
  dependency('openblas'),
  dependency('gsl'),
  dependency('libarchive'),
  dependency('libnats'),
  dependency('libsecret-1'),
  dependency('libsoup-3.0'),
  dependency('libxml-2.0'),
  dependency('libxxhash'),
  dependency('uchardet'),
  dependency('yajl', version: '>= 2.1'),
  cc.find_library('csv', has_headers: 'csv.h'),
  cc.find_library('m'),
]

core_sources = []
subdir('base')
subdir('io')
subdir('stats')
subdir('options')
subdir('metrics/series')
subdir('metrics/services')
subdir('metrics/prepare')
subdir('metrics/cluster')
subdir('metrics/import')
subdir('metrics/relations')
subdir('metrics/capacity')
subdir('metrics/faults')
subdir('jobs/causes')
subdir('jobs/logs')
subdir('jobs/automata')
subdir('jobs/agents')
subdir('project')
subdir('present/text')
subdir('present/tables')

# GCC finds a precompiled header by itself, but clang-tidy needs its source.
precompiled = {
  'c_pch': meson.current_source_dir() / 'base/pch/plumb-core-pch.h',
  'include_directories': [includes, include_directories('base/pch')],
}

core_dep = declare_dependency(
  link_with: static_library('plumb-core', core_sources,
    dependencies: core_deps,
    kwargs: precompiled,
  ),
  link_whole: sanitizer_support,
  dependencies: core_deps,
  include_directories: includes,
)

subdir('present')
subdir('cli')
subdir('ui')

# The programs sit side by side in the build folder, where each can find its helpers.
cli = executable('plumbline-cli', cli_main, dependencies: cli_dep, install: true)
cli_extras = executable('plumbline-cli-extras', cli_extras_main,
  dependencies: [cli_dep, drawing_dep],
  install: true,
  install_dir: pkglibexecdir,
)
layout_helper = executable('plumbline-layout', 'present/graph/layout-helper.c',
  dependencies: [dependency('glib-2.0'), dependency('libgvc', include_type: 'system')],
  include_directories: includes,
  install: true,
  install_dir: pkglibexecdir,
)
app = executable('plumbline', ui_main, ui_sources, resources, schemas,
  dependencies: [toolkit_dep, drawing_dep],
  c_pch: 'ui/pch/plumb-ui-pch.h',
  include_directories: include_directories('ui/pch'),
  install: true,
)
