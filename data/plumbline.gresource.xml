<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/plumbline/Plumbline">
    <file preprocess="xml-stripblanks">ui/app/plumb-activity.ui</file>
    <file preprocess="xml-stripblanks">ui/app/plumb-preferences.ui</file>
    <file preprocess="xml-stripblanks">ui/app/plumb-shortcuts.ui</file>
    <file preprocess="xml-stripblanks">ui/app/plumb-welcome-page.ui</file>
    <file preprocess="xml-stripblanks">ui/app/plumb-window.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-budget-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-capacity-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-capacity-view.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-comparison-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-dates-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-demand-panel.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-event-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-event-row.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-limit-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-limit-group.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-purchase-page.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-result-list.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-result-page.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-result-row.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-review-page.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-scenario-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-scenario-form.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-service-picker.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-suggestion-page.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-workload-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/capacity/plumb-workload-row.ui</file>
    <file preprocess="xml-stripblanks">ui/changes/plumb-changes-view.ui</file>
    <file preprocess="xml-stripblanks">ui/changes/plumb-refit-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/changes/plumb-shift-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/changes/plumb-shift-page.ui</file>
    <file preprocess="xml-stripblanks">ui/changes/plumb-shift-row.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-baseline-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-broken-map.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-detection-pane.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-evidence-view.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-faults-view.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-finding-row.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-incident-list.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-incident-pane.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-mute-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-remedy-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/faults/plumb-suspect-list.ui</file>
    <file preprocess="xml-stripblanks">ui/flows/plumb-comparison-bar.ui</file>
    <file preprocess="xml-stripblanks">ui/flows/plumb-flow-tables.ui</file>
    <file preprocess="xml-stripblanks">ui/flows/plumb-flows-view.ui</file>
    <file preprocess="xml-stripblanks">ui/flows/plumb-models-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/flows/plumb-rename-state.ui</file>
    <file preprocess="xml-stripblanks">ui/formulas/plumb-formula-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/import/plumb-import-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/import/plumb-import-metric-list.ui</file>
    <file preprocess="xml-stripblanks">ui/import/plumb-import-metric-row.ui</file>
    <file preprocess="xml-stripblanks">ui/logs/plumb-log-row.ui</file>
    <file preprocess="xml-stripblanks">ui/logs/plumb-logs-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/logs/plumb-paths-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/logs/plumb-pattern-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-corrections-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-learning-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-metric-card.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-metric-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-metric-list.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-metric-page.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-metrics-view.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-page-header.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-period-bar.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-regroup-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-service-page.ui</file>
    <file preprocess="xml-stripblanks">ui/metrics/plumb-summary-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/network/plumb-add-invariant-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/network/plumb-edits-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/network/plumb-invariant-table.ui</file>
    <file preprocess="xml-stripblanks">ui/network/plumb-network-map.ui</file>
    <file preprocess="xml-stripblanks">ui/network/plumb-network-view.ui</file>
    <file preprocess="xml-stripblanks">ui/prometheus/plumb-prometheus-dialog.ui</file>
    <file preprocess="xml-stripblanks">ui/prometheus/plumb-prometheus-form.ui</file>
    <file preprocess="xml-stripblanks">ui/sites/plumb-site-row.ui</file>
    <file preprocess="xml-stripblanks">ui/sites/plumb-sites-window.ui</file>
    <file preprocess="xml-stripblanks">ui/widgets/chart/plumb-chart-view.ui</file>
    <file preprocess="xml-stripblanks">ui/widgets/chart/plumb-formula-view.ui</file>
    <file preprocess="xml-stripblanks">ui/widgets/chart/plumb-invariant-view.ui</file>
    <file preprocess="xml-stripblanks">ui/widgets/graph/plumb-graph-view.ui</file>
    <file preprocess="xml-stripblanks">ui/widgets/plumb-listing-view.ui</file>
    <file>capacity.css</file>
    <file>changes.css</file>
    <file>examples/generated-north-ce1-blah.xz</file>
    <file>examples/generated-north-ce1-globus.xz</file>
    <file>examples/generated-north-ce2-blah.xz</file>
    <file>examples/generated-north-head-pbs.xz</file>
    <file>examples/generated-shop-years.csv.xz</file>
    <file>examples/generated-south-ce-blah.xz</file>
    <file>examples/generated-south-head-pbs.xz</file>
    <file>examples/shop-faults.csv.xz</file>
    <file>examples/shop-normal.csv.xz</file>
    <file>faults.css</file>
    <file>graphs.css</file>
    <file>icons/scalable/actions/plumb-capacity-symbolic.svg</file>
    <file>icons/scalable/actions/plumb-changes-symbolic.svg</file>
    <file>icons/scalable/actions/plumb-faults-symbolic.svg</file>
    <file>icons/scalable/actions/plumb-filter-symbolic.svg</file>
    <file>icons/scalable/actions/plumb-flows-symbolic.svg</file>
    <file>icons/scalable/actions/plumb-metrics-symbolic.svg</file>
    <file>icons/scalable/actions/plumb-network-symbolic.svg</file>
    <file>icons/scalable/actions/plumb-period-symbolic.svg</file>
    <file>icons/scalable/apps/io.github.plumbline.Plumbline-symbolic.svg</file>
    <file>icons/scalable/apps/io.github.plumbline.Plumbline.svg</file>
    <file>import.css</file>
    <file>metrics.css</file>
    <file>prometheus.css</file>
    <file>style.css</file>
  </gresource>
</gresources>
