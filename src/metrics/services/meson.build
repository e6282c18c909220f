core_sources += files(
  'plumb-combining.c',
  'plumb-lifetime.c',
  'plumb-replica-sum.c',
  'plumb-role.c',
)
