core_sources += files(
  'plumb-flow-deviations.c',
  'plumb-flow-listings.c',
  'plumb-job-listings.c',
  'plumb-listing-search.c',
  'plumb-listing-writers.c',
  'plumb-listing.c',
  'plumb-match-listing.c',
  'plumb-metric-listings.c',
  'plumb-path-listing.c',
  'plumb-plan-cells.c',
  'plumb-plan-export.c',
  'plumb-plan-listings.c',
)
