glib_annotations = shared_module('glib-annotations', 'glib-annotations.c',
  dependencies: dependency('gio-2.0'),
  include_directories: includes,
  override_options: ['b_sanitize=none'],
)

if get_option('b_sanitize') == 'thread'
  test_env.set('LD_PRELOAD', glib_annotations.full_path())
  test_env.set('TSAN_OPTIONS', 'halt_on_error=1:suppressions=' + meson.current_source_dir() / 'races.supp')
endif
