unit_dir = get_option('prefix') / 'lib/systemd/system'

foreach agent : ['sentinel', 'manager']
  unit = 'plumbline-' + agent + '@.service'
  configure_file(
    input: unit + '.in',
    output: unit,
    configuration: { 'bindir': get_option('prefix') / get_option('bindir') },
    install_dir: unit_dir,
  )
endforeach

install_data('plumbline-nats.service', install_dir: unit_dir)
install_data('plumbline.sysusers', rename: 'plumbline.conf', install_dir: get_option('prefix') / 'lib/sysusers.d')
install_data('nats-server.conf', 'nats-server.env', 'operator.conf', 'site.conf',
  install_dir: get_option('datadir') / 'plumbline/agents',
)
