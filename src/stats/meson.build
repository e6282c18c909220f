core_sources += files(
  'plumb-statistics.c',
)
