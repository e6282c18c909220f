core_sources += files(
  'plumb-change-points.c',
  'plumb-design.c',
  'plumb-eigen.c',
  'plumb-exact-test.c',
  'plumb-independent-rows.c',
  'plumb-least-squares.c',
  'plumb-quantile.c',
  'plumb-resistant-line.c',
  'plumb-robust.c',
  'plumb-sums.c',
  'plumb-sweep.c',
  'plumb-vector.c',
)
