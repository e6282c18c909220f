# Each is the script test_NAME.py. They need the system's Python, which has the GLib bindings.
ui_stories = [
  'capacity',
  'changes',
  'cluster',
  'conventions',
  'cut_off_jobs',
  'desktop_files',
  'documents',
  'faults',
  'flatpak_manifest',
  'flows',
  'flows_narrow',
  'demand',
  'following',
  'formulas',
  'forecast_table',
  'import',
  'locales',
  'logs',
  'low_memory',
  'long_lists',
  'main_story',
  'manuals',
  'metrics',
  'network',
  'network_groups',
  'pools',
  'prometheus',
  'quarter',
  'random_edits',
  'sites',
]

system_python = find_program('/usr/bin/python3', required: false, disabler: true)

ui_env = test_env
ui_env.set('PLUMBLINE', app.full_path())

foreach name : ui_stories
  test(name, system_python,
    args: ['-B', files('test_' + name + '.py')],
    suite: 'ui',
    env: ui_env,
    depends: [app, cli, cli_extras, layout_helper, desktop_file, metainfo_file],
    timeout: 360,
    # They take longest, so they start first.
    priority: 1,
  )
endforeach
