# Always built, so that it is checked.
glib_annotations = static_library('glib-annotations', 'glib-annotations.c',
  dependencies: dependency('gio-2.0'),
  include_directories: includes,
  override_options: ['b_sanitize=none'],
)

if get_option('b_sanitize') == 'thread'
  sanitizer_support += glib_annotations
endif
