core_sources += files(
  'plumb-cause-details.c',
  'plumb-causes.c',
  'plumb-failure-spells.c',
  'plumb-job-times.c',
  'plumb-peer-test.c',
  'plumb-starts.c',
)
