package telegraf

import (
	"errors"
	"path/filepath"

	"longhaul/internal/home"
	"longhaul/internal/row"
)

// onceStanza runs as Telegraf starts, in the state folder.
const onceStanza = `[[inputs.exec]]
  alias = "once"
  commands = ["cat telegraf/config/once.lp"]
  interval = "8760h"
  precision = "1ns"
  data_format = "influx"
`

// SendOnce has the Telegraf that starts next put a row into its buffer. Install withdraws it.
func SendOnce(h home.Home, r row.Row) error {
	line, err := row.Encode(r)
	return errors.Join(err,
		home.Write(filepath.Join(Folder(h), "once.lp"), line),
		home.Write(filepath.Join(Folder(h), "conf.d", "once.conf"), []byte(onceStanza)))
}
