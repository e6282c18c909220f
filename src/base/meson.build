core_sources += files(
  'plumb-allocator.c',
  'plumb-appender.c',
  'plumb-error.c',
  'plumb-helper.c',
  'plumb-init.c',
  'plumb-interner.c',
  'plumb-isolate.c',
  'plumb-locale.c',
  'plumb-memory.c',
  'plumb-monitor.c',
  'plumb-parallel.c',
  'plumb-safe-text.c',
)
