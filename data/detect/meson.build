program = get_option('prefix') / get_option('bindir') / 'plumbline-cli'
state = '%S/plumbline/%i.state'
detect = program + ' detect --follow --state ' + state

# In the pipeline, $$ leaves the variables to the shell, and -f keeps it from expanding a *.
commands = {
  'plumbline-detect@.service': detect + ' $DETECT_OPTIONS ${PROJECT} ${FILE}',
  'plumbline-detect-prometheus@.service': ' '.join(
    '/bin/sh -fc \'' + program, 'fetch --follow --resume', state,
    '--project "$$PROJECT" $$FETCH_OPTIONS |', detect, '$$DETECT_OPTIONS "$$PROJECT" -\'',
  ),
}

foreach unit, command : commands
  configure_file(
    input: 'plumbline-detect@.service.in',
    output: unit,
    configuration: { 'command': command },
    install_dir: unit_dir,
  )
endforeach

install_data('detect.env', install_dir: get_option('datadir') / 'plumbline')
