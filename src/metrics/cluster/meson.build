core_sources += files(
  'plumb-backfill.c',
  'plumb-allocation.c',
  'plumb-cluster-samples.c',
  'plumb-cluster-size.c',
  'plumb-job-replay.c',
  'plumb-ledger.c',
  'plumb-log-cover.c',
  'plumb-placement.c',
  'plumb-task-mix.c',
  'plumb-wait-table.c',
)
